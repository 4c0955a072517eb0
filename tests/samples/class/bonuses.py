# The whole assignment, to follow game.py. A test sets LACKS to the part that is left out.
rows = cols = 20
if LACKS != "sizes":
    rows, cols = int(input("How many rows? ")), int(input("How many columns? "))
board = scattered(rows, cols) if input("A random board (y/n)? ") == "y" else typed(rows)
assert all(len(row) == cols for row in board)
if LACKS != "wrap":
    WRAPS = input("Wrap around (y/n)? ") == "y"
glyphs = "01" if LACKS == "asterisks" else ".*"
prompt = "Next (y/n)" if LACKS == "rounds" else "Continue (y/n)"
if LACKS != "edits":
    prompt += ", add ROW COL or kill ROW COL"
show(board, 0, glyphs)
number = falls = 0
while LACKS != "rounds" or number < 10:
    words = input(prompt + "? ").split()
    if LACKS != "edits" and len(words) == 3 and words[0] in ("add", "kill"):
        board[int(words[1])][int(words[2])] = int(words[0] == "add")
        continue
    if LACKS != "rounds" and words != ["y"]:
        break
    before, board = sum(board, []), play(board)
    after = sum(board, [])
    number += 1
    show(board, number, glyphs)
    births = sum(now > then for now, then in zip(after, before))
    deaths = sum(now < then for now, then in zip(after, before))
    if LACKS != "statistics":
        print(f"Born: {births}, died: {deaths}")
    falls = falls + 1 if deaths > births else 0
    if LACKS != "notices" and falls >= 3:
        print("The population is shrinking!")
    if LACKS != "notices" and sum(after) == 0:
        print("Everyone is dead.")
