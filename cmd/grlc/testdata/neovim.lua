-- Uses each feature of the server as a person would, after one of the two settings in editors/README.md.

local function await(what, holds)
  assert(vim.wait(10000, holds, 10), "timed out: " .. what)
end

local function line(n) return vim.fn.getline(n) end

local function keys(typed)
  vim.api.nvim_feedkeys(vim.api.nvim_replace_termcodes(typed, true, false, true), "mtx", false)
end

local function ask(method)
  local _, answer = next(vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, "utf-16"), 10000))
  return answer.result
end

local function run()
  local readme, settings = table.concat(vim.fn.readfile(vim.env.README), "\n"), {}
  for block in readme:gmatch("```lua\n(.-)```") do table.insert(settings, block) end
  assert(loadstring(settings[vim.lsp.enable and 1 or 2]))()

  vim.cmd("edit scout.grl")
  vim.fn.setline(1, { 'use "steering"', "behavior scout() {", "vector: /* é😀 */ toward(enemy.positon)", "activation: 1", "}" })
  await("an error", function() return #vim.diagnostic.get(0) == 1 and vim.diagnostic.get(0)[1].lnum == 2 end)
  local mistake = vim.diagnostic.get(0)[1]
  assert(mistake.message:find('did you mean "position"'), mistake.message)
  assert(line(3):sub(mistake.col + 1, mistake.end_col) == "positon", vim.inspect(mistake))

  vim.fn.setline(3, "vector: /* é😀 */ toward(enemy.")
  keys("3G$")
  vim.o.virtualedit = "onemore"
  keys("l")
  local offered = vim.tbl_map(function(item) return item.label end, ask("textDocument/completion"))
  assert(vim.tbl_contains(offered, "position") and not vim.tbl_contains(offered, "radius"), vim.inspect(offered))

  keys("Aposition)<Esc>")
  await("no error", function() return #vim.diagnostic.get(0) == 0 end)

  local format = vim.lsp.buf.format or vim.lsp.buf.formatting_sync
  format()
  assert(line(4) == "    activation: 1", line(4))

  vim.fn.search("toward")
  keys("K")
  await("a hover", function() return #vim.api.nvim_list_wins() == 2 end)
  local hover = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(2), 0, -1, false), "\n")
  assert(hover:find("func toward(point vec) vec", 1, true), hover)

  keys("<C-]>")
  assert(vim.fn.expand("%:t") == "steering.grl" and vim.bo.readonly, vim.fn.expand("%"))
  assert(vim.startswith(line("."), "func toward("), line("."))
end

local ok, failure = pcall(run)
io.stdout:write(ok and "all is well" or tostring(failure))
vim.cmd("qall!")
