-- :checkhealth lenient-java
local M = {}

local NAME = 'lenient_java'

local function check_program(cmd)
  if type(cmd) ~= 'table' then
    return vim.health.info('`cmd` is a function, so the program is not checked')
  end
  if vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(('There is no program `%s`'):format(cmd[1]), {
      "Unpack your platform's archive and put its `bin` on PATH, or run `pipx install .` in the lenient-java folder.",
      "Or give its path: `vim.lsp.config('lenient_java', { cmd = { '/path/to/lenient-java', 'serve' } })`",
    })
  end
  -- All that comes before `serve` is the program, which may be `python -m lenient_server`.
  local probe = vim.list_slice(cmd, 1, math.max(vim.fn.index(cmd, 'serve'), 1))
  local ran = vim.system(vim.list_extend(probe, { '--version' }), { text = true }):wait(60000)
  if ran.code == 0 then
    vim.health.ok(('%s: `%s`'):format(vim.trim(ran.stdout), vim.fn.exepath(cmd[1])))
  else
    vim.health.error(('`%s` does not run: %s'):format(cmd[1], vim.trim(ran.stderr or '')), { 'Install it again.' })
  end
end

local function check_clients(config)
  local client = vim.lsp.get_clients({ name = NAME })[1]
  if client then
    vim.health.ok(('The server is running, for %d buffer(s)'):format(vim.tbl_count(client.attached_buffers)))
  else
    vim.health.info('The server is not running. It starts with the first Java buffer that has a name.')
  end
  local shows_errors = vim.tbl_get(client or config, 'settings', 'lenientJava', 'showErrors') ~= false
  if shows_errors and #vim.lsp.get_clients({ name = 'jdtls' }) > 0 then
    vim.health.warn('jdtls is running too, so errors and completions are shown twice', { 'See :help lenient-java-jdtls' })
  end
end

function M.check()
  vim.health.start('lenient-java')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Neovim 0.11 or newer is needed')
  end
  local config = vim.lsp.config[NAME]
  check_program(config.cmd)
  if vim.lsp.is_enabled(NAME) then
    vim.health.ok('Enabled for Java buffers')
  else
    vim.health.warn('Not enabled for Java buffers', { "Add `vim.lsp.enable('lenient_java')` to your init.lua." })
  end
  check_clients(config)
end

return M
