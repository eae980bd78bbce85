// The server's life: finding it, starting it when a document needs it, and restarting it.
import * as os from "node:os";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { provideCompletionItem } from "./completion";
import { Diagnostics } from "./diagnostics";
import { openSetting, reason, SHOW_LOG, tell, TRY_AGAIN } from "./messages";
import { locate } from "./programs";
import { JAVA, MARKDOWN, NAME, SECTION, serverPath, settings } from "./settings";
import { Status } from "./status";

class Client extends lsp.LanguageClient {
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    // `Diagnostics` decides when each is shown, so the server must push them.
    const leftOut: string[] = [lsp.DocumentDiagnosticRequest.method];
    if (vscode.extensions.getExtension("redhat.java")) {
      // With a second formatter, VS Code would stop formatting until the user had chosen between them.
      leftOut.push(lsp.DocumentFormattingRequest.method, lsp.DocumentRangeFormattingRequest.method);
    }
    if (!("registrationType" in feature && leftOut.includes(feature.registrationType.method))) {
      super.registerFeature(feature);
    }
  }

  /** Only logs, since the library would raise a notification for each step of one failure. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Server {
  readonly log = vscode.window.createOutputChannel(NAME, { log: true });
  private readonly status: Status;
  readonly diagnostics: Diagnostics;
  private client: Client | undefined;
  private launch: Promise<void> | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    context.subscriptions.push(this.log);
    this.status = new Status(context, () => this.running);
    this.diagnostics = new Diagnostics(context);
  }

  /** The running client. The first call starts it, and any call waits for a start that is under way. */
  async connect(): Promise<lsp.LanguageClient | undefined> {
    await (this.launch ?? this.restart());
    return this.running;
  }

  get running(): lsp.LanguageClient | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  get wasStarted(): boolean {
    return this.launch !== undefined;
  }

  /** Restarts run one after another, so that there are never two servers. */
  restart(): Promise<void> {
    const before = this.launch;
    this.launch = (async () => {
      await before;
      await this.stop();
      try {
        await this.start();
      } catch (error) {
        this.fail(`could not start its server: ${reason(error)}`);
      }
    })();
    return this.launch;
  }

  async stop(): Promise<void> {
    const client = this.running;
    this.client = undefined;
    // The library kills a server that does not answer, and then throws.
    await client?.dispose().catch(this.log.warn.bind(this.log));
    this.diagnostics.clear();
  }

  private async start(): Promise<void> {
    this.status.set("starting");
    const command = await this.find();
    if (!command) {
      return;
    }
    this.log.info(`Starting ${command}`);
    const toLog = (input: NodeJS.ReadableStream) =>
      input.on("data", (data) => {
        this.log.info(String(data).trimEnd());
      });
    let crashes = 0;
    let hasRun = false;
    const client = new Client(
      SECTION,
      NAME,
      // Not in the workspace, from which a wrapper such as pyenv's would take its orders.
      { command, args: ["serve"], options: { cwd: os.homedir() } },
      {
        documentSelector: [...JAVA, ...MARKDOWN],
        initializationOptions: () => settings(),
        outputChannel: this.log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        stdioOptions: { stdout: toLog, stderr: toLog },
        middleware: { handleDiagnostics: this.diagnostics.set.bind(this.diagnostics), provideCompletionItem },
        errorHandler: {
          error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
          closed: () => {
            this.diagnostics.clear();
            if (hasRun && ++crashes < 5) {
              return { action: lsp.CloseAction.Restart, handled: true };
            }
            if (hasRun) {
              this.fail("gave up on its server, which has crashed five times.");
            }
            return { action: lsp.CloseAction.DoNotRestart, handled: true };
          },
        },
      },
    );
    this.client = client;
    client.onDidChangeState(({ newState }) => {
      hasRun ||= newState === lsp.State.Running;
      if (newState === lsp.State.Running || newState === lsp.State.Starting) {
        this.status.set(newState === lsp.State.Running ? "running" : "starting");
      }
    });
    await client.start();
  }

  /** The setting, else PATH, else the extension's own server. If there is none, the user has been told why. */
  private async find(): Promise<string | undefined> {
    const chosen = serverPath();
    const own = this.context.asAbsolutePath("server/bin/lenient-java");
    const found = chosen ? await locate(chosen) : ((await locate("lenient-java")) ?? (await locate(own)));
    if (!found) {
      this.status.set("stopped");
      const setting = `${SECTION}.server.path`;
      const message = chosen
        ? `${NAME} found no program ${chosen}. Correct or clear the setting ${setting}.`
        : `This build of ${NAME} has no server for ${process.platform}-${process.arch}. ` +
          `Install the build for that platform, or name a lenient-java in the setting ${setting}.`;
      tell("Error", message, openSetting("Open Setting", "server.path"));
    }
    return found;
  }

  private fail(what: string): void {
    this.status.set("stopped");
    tell("Error", `${NAME} ${what}`, { ...TRY_AGAIN, ...SHOW_LOG });
  }
}
