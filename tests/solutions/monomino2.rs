// A correct solution of monomino2. Each row of a board is a mask of four lanes.
use std::io::Read;

fn drop_block(rows: &mut Vec<u32>, mask: u32, height: usize) -> usize {
    let mut row = 1;
    while row < 5 && rows[row + 1] & mask == 0 {
        row += 1;
    }
    for i in 0..height {
        rows[row - i] |= mask;
    }
    rows.retain(|&lanes| lanes != 15);
    let points = 6 - rows.len();
    while rows.len() < 6 || rows[1] != 0 {
        rows.insert(0, 0);
    }
    rows.truncate(6);
    points
}

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (mut green, mut blue, mut score) = (vec![0; 6], vec![0; 6], 0);
    for block in numbers[1..].chunks(3) {
        let (flat, upright) = (block[0] == 2, block[0] == 3);
        score += drop_block(&mut green, (if flat { 3 } else { 1 }) << block[2], 1 + upright as usize);
        score += drop_block(&mut blue, (if upright { 3 } else { 1 }) << block[1], 1 + flat as usize);
    }
    let tiles: u32 = green.iter().chain(&blue).map(|lanes| lanes.count_ones()).sum();
    println!("{score}\n{tiles}");
}
