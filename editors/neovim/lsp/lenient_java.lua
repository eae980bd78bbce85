---@type vim.lsp.Config
return {
  cmd = { 'lenient-java', 'serve' },
  filetypes = { 'java', 'markdown' },
  -- jdtls speaks only UTF-16, and the clients of one buffer should agree.
  capabilities = { general = { positionEncodings = { 'utf-16' } } },
  settings = { lenientJava = vim.empty_dict() },
  -- Neovim 0.11 cannot be told to pull diagnostics again, so there the server pushes them.
  before_init = function(params)
    if vim.fn.has('nvim-0.12') == 0 then
      params.capabilities.textDocument.diagnostic = nil
    end
  end,
  on_init = function(client)
    if vim.fn.has('nvim-0.12') == 0 then
      client.server_capabilities.diagnosticProvider = nil
    end
  end,
  -- The server needs no project, so one process with no root serves every buffer.
  root_dir = function(buffer, attach)
    local is_wanted = vim.bo[buffer].filetype ~= 'markdown'
      or vim.tbl_get(vim.lsp.config.lenient_java, 'settings', 'lenientJava', 'markdown')
    -- A buffer without a name has no URI by which the server could know it.
    if is_wanted and vim.api.nvim_buf_get_name(buffer) ~= '' then
      attach(nil)
    end
  end,
}
