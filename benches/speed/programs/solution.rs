// The largest sum of a non-empty subarray, in one pass.
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut best, mut ending_here) = (i64::MIN, 0);
    for value in input.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()) {
        ending_here = value.max(ending_here + value);
        best = best.max(ending_here);
    }
    println!("{best}");
}
