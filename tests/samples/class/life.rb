board = $stdin.readlines.map { |line| line.split.map(&:to_i) }
11.times do |round|
  puts "Day #{round}", board.map { |row| row.join(" ") }
  board = (0...20).map do |row|
    (0...20).map do |col|
      all = board[[row - 1, 0].max..row + 1].sum { |cells| cells[[col - 1, 0].max..col + 1].sum }
      all == 3 || (all == 4 && board[row][col] == 1) ? 1 : 0
    end
  end
end
