-- What the :LenientJava commands do.
local M = {}

local NAME = 'lenient_java'
-- Long enough for a cold start on a busy machine. CTRL-C ends the wait sooner.
local TIMEOUT_MS = 30000

local function warn(message)
  vim.notify('lenient-java: ' .. message, vim.log.levels.WARN)
end

---Asks this buffer's server, waiting for it if it is still starting. Any failure is reported and gives nil.
---@param method string
---@param params table all but `textDocument`
---@return any result, string? encoding
local function request(method, params)
  local client = vim.lsp.get_clients({ name = NAME, bufnr = 0, _uninitialized = true })[1]
  if not client then
    return warn('no server is attached to this buffer; see :checkhealth lenient-java')
  end
  vim.wait(TIMEOUT_MS, function()
    return client.initialized or client:is_stopped()
  end)
  params.textDocument = vim.lsp.util.make_text_document_params(0)
  -- Given 0 for the buffer, Neovim would not send its latest changes first.
  local response, failure = client:request_sync(method, params, TIMEOUT_MS, vim.api.nvim_get_current_buf())
  if not response or response.err then
    return warn('the server gave no answer: ' .. (response and response.err.message or failure or 'it has stopped'))
  end
  return response.result, client.offset_encoding
end

local function empty_range(line, character)
  local position = { line = line, character = character }
  return { start = position, ['end'] = position }
end

local scratches = 0

---@param modifiers table such as `:vertical` and `:tab`
function M.scratch(modifiers)
  scratches = scratches + 1
  vim.cmd.new({ mods = modifiers })
  vim.bo.buftype, vim.bo.bufhidden, vim.bo.swapfile = 'nofile', 'hide', false
  vim.api.nvim_buf_set_name(0, 'untitled://snippet-' .. scratches)
  vim.bo.filetype = 'java'
  -- `vim.lsp.enable` passes over buffers that are not files, which also keeps jdtls out of this one.
  local config = vim.deepcopy(vim.lsp.config[NAME])
  config.root_dir = nil
  if type(config.cmd) == 'table' and vim.fn.executable(config.cmd[1]) == 0 then
    return warn(('there is no program %s; see :checkhealth lenient-java'):format(config.cmd[1]))
  end
  vim.lsp.start(config)
end

---Puts a register's text on lines of its own, as `:iput` does.
---@param register string '' for the one that `p` uses
---@param above boolean
function M.paste(register, above)
  register = register ~= '' and register or vim.v.register
  local text = vim.fn.getreg(register):gsub('\r\n?', '\n'):gsub('\n$', '')
  if text == '' then
    return warn(('register %s is empty'):format(register))
  end
  -- The snippet goes into a blank line, which is opened first unless the buffer is empty.
  local line = vim.fn.line('.') - 1
  if vim.fn.line('$') > 1 or vim.fn.getline(1) ~= '' then
    line = above and line or line + 1
    vim.api.nvim_buf_set_lines(0, line, line, true, { '' })
  end
  vim.api.nvim_win_set_cursor(0, { line + 1, 0 })
  local range = empty_range(line, 0)
  local options = { tabSize = vim.lsp.util.get_effective_tabstop(), insertSpaces = vim.bo.expandtab }
  local result, encoding = request('lenientJava/paste', { range = range, text = text, options = options })
  -- With nothing to add, or no server, the text is still pasted as it was.
  result = result or { insertText = text, additionalEdits = {} }
  local edits = vim.list_extend(result.additionalEdits, { { range = range, newText = result.insertText } })
  vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), encoding or 'utf-16')
end

---Returns only when the fixes are applied, so that it can run just before a write.
function M.fix_all()
  local context = { only = { 'source.fixAll.lenientJava' }, diagnostics = {} }
  local actions, encoding = request('textDocument/codeAction', { range = empty_range(0, 0), context = context })
  if actions and actions[1] then
    vim.lsp.util.apply_workspace_edit(actions[1].edit, encoding)
  end
end

function M.unchecked()
  local result = request('lenientJava/unchecked', {})
  if result then
    vim.notify(result.uses > 0 and result.text or 'No class that this buffer uses is out of sight.')
  end
end

return M
