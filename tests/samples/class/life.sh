# A student's Life program in shell and awk. ROUNDS and WRAPS may be set above it.
awk -v rounds="${ROUNDS:-10}" -v wraps="${WRAPS:-0}" '
function alive(row, col) {
    if (wraps) return board[(row + NR - 1) % NR + 1, (col + cols - 1) % cols + 1]
    return board[row, col]
}
{ cols = NF; for (col = 1; col <= NF; col++) board[NR, col] = $col }
END {
    for (round = 0; round <= rounds; round++) {
        print "Round " round
        for (row = 1; row <= NR; row++) {
            line = ""
            for (col = 1; col <= cols; col++) {
                line = line (board[row, col] ? "*" : ".")
                count = 0
                for (i = -1; i <= 1; i++) for (j = -1; j <= 1; j++) count += alive(row + i, col + j)
                after[row, col] = count == 3 || (count == 4 && board[row, col])
            }
            print line
        }
        for (cell in after) board[cell] = after[cell]
    }
}'
