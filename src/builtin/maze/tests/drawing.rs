//! What a drawing shows, without its colours.

use super::one_test;
use crate::builtin::maze::Problem;
use crate::builtin::testing::plain_drawing;

#[test]
fn a_drawing_shows_the_way_and_the_steps_of_each_leg() {
    let input = one_test("3 4 2/..#./.##./..../1 2/1 4/3 1");
    let expected = "\
test 1: answer 9 = 5 + 4
      1  2  3  4
  1   .  S  #  1
  2   *  #  #  *
  3   2  *  *  .
S start   1 2 ... triggers   * a shortest way   # wall   . floor
";
    assert_eq!(plain_drawing(&Problem, &input, None), expected);
}

#[test]
fn a_drawing_says_why_the_answer_is_minus_one() {
    for (test, reason) in [
        ("2 2 1/.#/#./2 2/1 1", "trigger 1 at (1,1) cannot be reached"),
        ("2 2 2/../../1 2/1 1/1 2", "the start is on trigger 2 at (1,2)"),
    ] {
        let drawing = plain_drawing(&Problem, &one_test(test), None);
        assert!(drawing.starts_with(&format!("test 1: answer -1, {reason}\n")), "{drawing}");
    }
}

#[test]
fn a_large_board_loses_its_middle_rows_to_the_limit() {
    let rows = format!("{}/", ".".repeat(40)).repeat(100);
    let input = one_test(&format!("100 40 1/{rows}1 40/100 40"));
    let expected = "\
test 1: answer 99
    1   5   10   15   20   25   30   35   40
  1 .......................................S
  2 .......................................*
  :
 99 .......................................*
100 .......................................1
S start   1 2 ... triggers   * a shortest way   # wall   . floor
(96 rows left out; `disprove show` draws it whole)
";
    assert_eq!(plain_drawing(&Problem, &input, Some(9)), expected);
}
