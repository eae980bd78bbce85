-- Runs scenario.lua with these helpers, and prints what it returns as JSON.

function wait(what, read)
  local value
  local function is_done()
    value = read()
    return value
  end
  assert(vim.wait(120000, is_done, 20), 'gave up waiting for ' .. what .. '; ' .. vim.inspect(vim.diagnostic.get()))
  return value
end

function keys(typed)
  vim.api.nvim_feedkeys(vim.keycode(typed), 'mtx', false)
end

function text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
end

function attached()
  return wait('the server', function()
    return vim.lsp.get_clients({ name = 'lenient_java', bufnr = 0 })[1]
  end)
end

function errors(count)
  return wait(count .. ' errors', function()
    local found = vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
    return #found == count and found
  end)
end

---Presses `gra`, and picks the first action whose title starts with `title`.
function choose(title)
  local before = text()
  vim.ui.select = function(items, _, pick)
    pick(vim.iter(items):find(function(item)
      return vim.startswith(item.action.title, title)
    end))
  end
  keys('gra')
  wait('the fix', function()
    return text() ~= before
  end)
end

---Presses `K` on a word, and gives the text of the window that opens.
function hover(word)
  assert(vim.fn.search(word, 'w') > 0)
  keys('K')
  local window = wait('a hover', function()
    return vim.b.lsp_floating_preview
  end)
  return table.concat(vim.fn.getbufline(vim.fn.winbufnr(window), 1, '$'), '\n')
end

function health()
  vim.cmd.checkhealth('lenient-java')
  return wait('the report', function()
    return vim.bo.filetype == 'checkhealth' and text()
  end)
end

---Attaches a second server, which speaks UTF-16 and offers one code action of its own.
function start_stand_in(name)
  local answers = {
    initialize = { capabilities = { codeActionProvider = true } },
    ['textDocument/codeAction'] = { { title = 'Generate toString()' } },
  }
  local function request(method, _, respond)
    vim.schedule(function()
      respond(nil, answers[method])
    end)
    return true, 1
  end
  local function nothing() end
  vim.lsp.start({
    name = name,
    cmd = function()
      return { request = request, notify = nothing, is_closing = nothing, terminate = nothing }
    end,
  })
end

vim.lsp.enable('lenient_java')
io.stdout:write(vim.json.encode(dofile('scenario.lua') or vim.NIL))
