-- Defines the commands. Their code is loaded when one is first used.
if vim.fn.has('nvim-0.11') == 0 then
  return vim.notify('lenient-java needs Neovim 0.11 or newer', vim.log.levels.WARN)
end

local command = vim.api.nvim_create_user_command

command('LenientJavaScratch', function(given)
  require('lenient-java.commands').scratch(given.smods)
end, { bar = true, desc = 'Open a scratch buffer for a Java snippet' })

command('LenientJavaPaste', function(given)
  require('lenient-java.commands').paste(given.reg, given.bang)
end, { bang = true, register = true, desc = 'Put a Java snippet, repaired and with its imports' })

command('LenientJavaFixAll', function()
  require('lenient-java.commands').fix_all()
end, { bar = true, desc = 'Apply the safe fixes to this buffer' })

command('LenientJavaUnchecked', function()
  require('lenient-java.commands').unchecked()
end, { bar = true, desc = 'Say what could not be checked in this buffer, and why' })
