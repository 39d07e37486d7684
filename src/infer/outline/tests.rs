use super::*;
use crate::format::Format;

fn name(name: &str) -> Expr {
    Expr::name(name)
}

fn number(name: &str, low: impl Into<Expr>, high: impl Into<Expr>) -> Value {
    Value::new(name, Domain::Integer(Range::new(low, high)))
}

fn keeping<const N: usize>(mut value: Value, traits: [Trait; N]) -> Value {
    value.promises = plain(traits);
    value
}

fn plain<const N: usize>(traits: [Trait; N]) -> Vec<Promise> {
    traits.map(|what| what.because(Evidence::Plain)).into()
}

/// The lines that follow `n m: 2..2e5`, which must be a valid format.
fn written(steps: impl IntoIterator<Item = Step>) -> String {
    let sizes = Step::line([number("n", 2, 200_000), number("m", 2, 200_000)]);
    let text =
        Outline { steps: [sizes].into_iter().chain(steps).collect(), ..Outline::default() }.to_string();
    Format::parse("outline", &text).unwrap_or_else(|error| panic!("{error}"));
    text.strip_prefix("n m: 2..2e5\n").unwrap().lines().collect::<Vec<_>>().join(" / ")
}

fn repeat(count: Expr, body: Vec<Step>) -> Step {
    Kind::Block(Block { is_tests: false, count: Count::Given(count.into()), promises: Vec::new(), body })
        .into()
}

#[test]
fn values_are_written_as_the_format_language_has_them() {
    let class = || Class::from_iter("abcd]".chars());
    let after = |op, value| Value { chain: Some(op), ..value };
    let grid = Domain::Grid { rows: name("n").plus(1), columns: name("m").plus(-1), class: class() };
    let real = Range::new(Expr::Real { digits: -5, decimals: 2 }, 1);
    let table = [
        (vec![number("l", 1, name("n")), after(Op::AtMost, number("r", 1, name("n")))], "l <= r: 1..n"),
        (vec![number("l", 0, 5), after(Op::Less, number("r", 1, 9))], "l: 0..5, r: 1..9, require l < r"),
        (
            vec![
                number("x", 1, 9),
                number("u", 1, 9),
                after(Op::Unequal, number("v", 1, 9)),
                number("w", 1, 9),
            ],
            "x: 1..9, u != v: 1..9, w: 1..9",
        ),
        (vec![number("x", 1, Expr::from(10).op(Op::Power, 1000))], "x: 1..10^1000"),
        (vec![Value::new("x", Domain::Real(real, (0, 3)))], "x: -0.05..1 decimals 0..3"),
        (
            vec![
                keeping(number("a", 1, 99), [Trait::Distinct, Trait::SortedDesc, Trait::Odd])
                    .times(name("n")),
            ],
            "a[n]: 1..99 odd sorted desc distinct",
        ),
        (
            vec![
                keeping(number("a", 1, 9), [Trait::Diagonal(0.into()), Trait::Symmetric])
                    .times(name("n"))
                    .times(name("n")),
            ],
            "a[n][n]: 1..9 symmetric diagonal 0",
        ),
        (
            vec![keeping(Value::new("p", Domain::Permutation), [Trait::FromZero]).times(name("n"))],
            "p[n]: perm from 0",
        ),
        (vec![Value::new("s", Domain::string(class(), Range::exactly(name("n"))))], r"s: [\]a-d]{n}"),
    ];
    for (values, expected) in table {
        assert_eq!(written([Step::line(values)]), expected);
    }
    assert_eq!(written([Step::line([Value::new("g", grid)]),]), r"g: grid n+1 m-1 [\]a-d]");
}

#[test]
fn blocks_graphs_and_sums_are_written_as_the_format_language_has_them() {
    let keys = plain([Trait::DistinctBy(vec!["x".into()]), Trait::DistinctBy(vec!["y".into()])]);
    let point = || Step::line([number("x", 1, 9), number("y", 1, 9)]);
    let rows =
        Block { is_tests: false, count: Count::Given(name("n").into()), promises: keys, body: vec![point()] };
    assert_eq!(
        written([Kind::Block(rows).into(), Kind::Sum(name("x").op(Op::AtMost, 50)).into()]),
        "repeat n distinct by x, distinct by y: /   x y: 1..9 / sum x <= 50"
    );
    let graph = Graph {
        vertices: name("n"),
        edges: Some(name("m")),
        promises: plain([Trait::FromZero, Trait::Connected, Trait::Simple]),
        items: vec![Item::Value(number("w", 1, 9))],
    };
    assert_eq!(written([Kind::Graph(graph).into()]), "graph n m simple connected from 0, w: 1..9");
    let kinds = vec![
        Kind::Line(vec![Item::Literal("\"".into())]).into(),
        repeat(Expr::from(1), vec![point(), point()]),
    ];
    assert_eq!(
        written([Kind::OneOf(kinds).into()]),
        r#"oneof: /   "\"" /   repeat 1: /     x y: 1..9 /     x y: 1..9"#
    );
}

#[test]
fn an_expression_has_brackets_only_where_it_needs_them() {
    let pairs = name("n").op(Op::Times, name("n").plus(-1)).op(Op::Over, 2);
    assert_eq!(pairs.clone().plus(3).plus(-4).to_string(), "n*(n-1)/2-1");
    assert_eq!(name("m").op(Op::Minus, pairs.plus(1)).to_string(), "m-(n*(n-1)/2+1)");
    assert_eq!(Expr::from(-2).op(Op::Power, name("n").plus(1)).to_string(), "(-2)^(n+1)");
}

#[test]
fn words_from_outside_stay_within_their_comment() {
    let phrase = format!("a \"quote\n\u{1b}[0m\rk: 1..9 {}", "long ".repeat(9000));
    let mut value = number("n", 1, 9);
    value.evidence = Evidence::Phrase(phrase.clone());
    let text = Outline { steps: vec![Step::line([value])], notes: Vec::new(), unread: vec![phrase; 500] }
        .to_string();
    assert!(text.lines().skip(1).all(|line| line.starts_with("# ")) && !text.contains('\u{1b}'), "{text}");
    assert!(Format::parse("outline", &text).unwrap().read(b"5\n").is_ok());
}

#[test]
fn two_names_can_swap() {
    let steps = vec![
        Step::line([number("n", 1, 9), number("m", 1, name("n"))]),
        repeat(name("m"), vec![Kind::Blank.into()]),
    ];
    let mut outline = Outline { steps, ..Outline::default() };
    outline.rename(&[("n".into(), "m".into()), ("m".into(), "n".into())]);
    assert_eq!(outline.to_string(), "m: 1..9, n: 1..m\nrepeat n:\n  blank\n");
}
