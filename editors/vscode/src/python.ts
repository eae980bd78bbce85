// Finds a Python that can install the server, or says exactly how to get one.
import * as vscode from "vscode";
import { openSetting, reason, tell, TRY_AGAIN } from "./messages";
import { locate, runPython } from "./programs";
import { NAME, programSetting, SECTION } from "./settings";

const NAMES = ["python3", "python", "py", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];

// Runs on any Python, 2 included. Debian and Ubuntu ship `ensurepip` in a package of its own.
const PROBE = `
import sys
if sys.version_info < (3, 11):
    sys.exit("it is Python %d.%d" % sys.version_info[:2])
try:
    import ensurepip, venv
except ImportError:
    sys.exit("it lacks the venv module")
`;

function howToInstall(problem: string): string {
  if (process.platform === "win32") {
    return 'Run "winget install Python.Python.3.13" or get it from python.org, then restart VS Code.';
  }
  if (process.platform === "darwin") {
    return 'Run "brew install python" or get it from python.org, then choose Try Again.';
  }
  // Where the system's own Python is too old, a newer one has a package with its version in the name.
  const python = problem.includes("it is Python") ? "python3.11" : "python3";
  return (
    `Run "sudo apt install ${python}-venv" (Debian, Ubuntu) or "sudo dnf install ${python}" (Fedora, RHEL), ` +
    "then choose Try Again."
  );
}

export async function findPython(log: vscode.LogOutputChannel): Promise<string | undefined> {
  const chosen = programSetting("server.python");
  let problem = "";
  for (const name of chosen ? [chosen] : NAMES) {
    const python = await locate(name);
    if (python) {
      try {
        await runPython(python, ["-c", PROBE], log.debug.bind(log), AbortSignal.timeout(60_000));
        return python;
      } catch (error) {
        log.info(`${python} will not do: ${reason(error)}`);
        problem ||= `${python} will not do: ${reason(error)}`;
      }
    }
  }
  problem ||= chosen ? `there is no program ${chosen}` : "there is none on PATH";
  const advice = chosen ? `Correct or clear the setting ${SECTION}.server.python.` : howToInstall(problem);
  tell("Error", `${NAME} needs Python 3.11 or newer, and ${problem}. ${advice}`, {
    ...TRY_AGAIN,
    "Get Python": () => vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/")),
    ...openSetting("Choose a Python", "server.python"),
  });
  return undefined;
}
