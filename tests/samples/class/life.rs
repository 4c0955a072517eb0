fn main() {
    let read = |line: String| line.split(' ').map(|cell| cell == "1").collect::<Vec<bool>>();
    let mut board: Vec<Vec<bool>> = std::io::stdin().lines().map(|line| read(line.unwrap())).collect();
    for round in 0..=10 {
        println!("Step {round}");
        for row in &board {
            println!("{}", row.iter().map(|&cell| if cell { '#' } else { '.' }).collect::<String>());
        }
        let old = board.clone();
        for row in 0..20_usize {
            for col in 0..20_usize {
                let rows = &old[row.saturating_sub(1)..20.min(row + 2)];
                let near = rows.iter().flat_map(|cells| &cells[col.saturating_sub(1)..20.min(col + 2)]);
                let all = near.filter(|&&cell| cell).count();
                board[row][col] = all == 3 || all == 4 && old[row][col];
            }
        }
    }
}
