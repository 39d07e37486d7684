//! Tests on statements written for them.

mod judging;
mod pasted;

use rand::RngExt;

use super::*;
use crate::model::{CaseIndex, Seed};

const HTML: &str = r#"<html><head><title>Input</title><script>let a = "<p>";</script></head><body><nav>Home</nav>
<div><div class="property-title">time limit per test</div>1.5 seconds</div>
<p>A shelf holds <var>N</var> jars. <s>No jar is empty.</s></p>
<h3>Input</h3><p>The first line has $$$n$$$ (<span class="tex-span">1 ≤ <i>n</i> ≤ 10<sup>5</sup></span>). Each jar is <code>. a</code>.</p>
<pre><var>N</var>
<var>A_1</var> <var>\ldots</var> <var>A_N</var></pre>
<h3>Output</h3><p>Print YES or NO, in any case.</p>
<div>Input<div class="input-output-copier">Copy</div></div><pre><div>2</div><div>4 5</div></pre>
<div>Output</div><pre>NO<br></pre></body></html>"#;

const MARKDOWN: &str = "# Jars\n\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\n## Constraints\n\n\
    - $1 \\leq A_i &lt; 2^{30}.$\n- 2*n is at most 3*m\n\n## Input\n\n> $N$\n>\n> $A_1$ $\\ldots$ $A_N$\n\n## Output\n\n\
    If there are several ways, print any of them.\n\n```input1\n1\n7\n```\n\n```output1\n7\n```\n";

const TEX: &str = r"\newcommand{\most}{10^5}\begin{problem}{Jars}{standard input}{standard output}{3 seconds}{64 megabytes}
\illustration{.3}{jar}{A jar.} Jars stand in a row. % Input
\InputFile
One line with $n$ ($1 \le n \le \most$), \emph{i.e.} the
count --- or \texttt{none}.
\begin{itemize}\item $a$$b$ is odd\end{itemize}
\OutputFile
Print it with an absolute error of at most $5 \cdot 10^{-4}$.
\Example\begin{example}\exmp{3
}{1.5
}\end{example}\end{problem}";

const PASTED: &str = "Home\nContests\nC - Jars\nTime limit: 500 ms\n問題文\n瓶があります。\n入力\nN\n出力\n答え。\n入力例 1Copy\nCopy\n2\n\
    出力例 1Copy\nCopy\n4\nProblem Statement\nThere are jars.\nConstraints\n1≤A \ni\n\u{200B}\n ≤10 \n9\n \nInput\n\
    The input has this format:\n\nN\nA \n1\n\u{200B}\n  … A \nN\n\u{200B}\n \nOutput\nPrint the answer.\nSample Input 1Copy\nCopy\n2\n\
    Sample Output 1Copy\nCopy\n4\nThere are 4 ways.\nSample Input 2Copy\nCopy\n3\nSample Output 2Copy\nCopy\n8\n9\nRules\nGlossary";

const ENDED: &str = "Input\nIt has n\n (1≤n≤n(n−1)2\n) jars a1,a2,…,an\n (ai<ai+1\n), each # or é.\nOutput\n\
    Print it modulo 109+7\n.\nInputCopy\n#é\nOutputCopy\n5";

fn read(text: &str) -> Page {
    Page::read(text).unwrap()
}

/// Sentences, and pictures with ` / ` between their lines.
fn texts(page: &Page, role: Role) -> Vec<String> {
    let blocks =
        page.sections.iter().filter(|section| section.role == role).flat_map(|section| &section.blocks);
    let text = |block: &Block| match block {
        Block::Sentence(sentence) => sentence.text.clone(),
        Block::Picture(lines) => lines.join(" / "),
    };
    blocks.map(text).collect()
}

fn samples(page: &Page) -> Vec<(&str, Option<&str>)> {
    page.samples.iter().map(|sample| (sample.input.as_str(), sample.output.as_deref())).collect()
}

#[test]
fn a_list_of_limits_is_found_under_any_heading() {
    for heading in ["Problem Statement", "What to expect"] {
        let page = read(
            &MARKDOWN
                .replace("## Constraints", &format!("Ann has jars.\n\nShe counts them.\n\n## {heading}")),
        );
        assert_eq!(texts(&page, Role::Constraints), texts(&read(MARKDOWN), Role::Constraints));
    }
}

#[test]
fn html_gives_sentences_pictures_and_samples_without_what_is_hidden() {
    let page = read(HTML);
    assert_eq!(texts(&page, Role::Story), ["A shelf holds $N$ jars."]);
    assert_eq!(
        texts(&page, Role::Input),
        [r"The first line has $n$ ($1 \le n \le 10^{5}$).", "Each jar is `. a`.", r"N / A_1 \ldots A_N"]
    );
    assert_eq!(samples(&page), [("2\n4 5\n", Some("NO\n"))]);
    assert_eq!((page.time_limit, page.ignores_case), (Some(Duration::from_millis(1500)), true));
}

#[test]
fn a_saved_page_has_each_drawn_formula_once() {
    let katex = r#"<span class="katex"><math><semantics><mi>n</mi><annotation>n \le 5</annotation></semantics></math>
        <span class="katex-html">n≤5</span></span>"#;
    let mathjax = r#"<span class="MathJax"><nobr>n≤5</nobr></span><script type="math/tex">n \le 5</script>"#;
    let mathml = "<mjx-math>?</mjx-math><math><mi>n</mi><mo>≤</mo><msup><mn>2</mn><mn>30</mn></msup></math>";
    for (html, formula) in [(katex, r"$n \le 5$"), (mathjax, r"$n \le 5$"), (mathml, r"$n \le 2^{30}$")] {
        assert_eq!(texts(&read(&format!("<p>{html}</p>")), Role::Input), [formula]);
    }
}

#[test]
fn markdown_gives_its_lists_its_quoted_picture_and_its_fenced_samples() {
    let page = read(MARKDOWN);
    assert_eq!(texts(&page, Role::Constraints), [r"$1 \leq A_i < 2^{30}$.", "2*n is at most 3*m"]);
    assert_eq!(texts(&page, Role::Input), [r"N / A_1 \ldots A_N"]);
    assert_eq!(samples(&page), [("1\n7\n", Some("7\n"))]);
    assert_eq!((page.memory_limit, page.several_answers), (Some(Bytes(1 << 30)), true));
}

#[test]
fn tex_gives_its_text_with_constants_expanded() {
    let page = read(TEX);
    assert_eq!(texts(&page, Role::Story), ["Jars stand in a row."]);
    assert_eq!(
        texts(&page, Role::Input),
        [r"One line with $n$ ($1 \le n \le 10^5$), i.e. the count — or `none`.", "$a$$b$ is odd"]
    );
    assert_eq!(samples(&page), [("3\n", Some("1.5\n"))]);
    assert_eq!((page.time_limit, page.memory_limit), (Some(Duration::from_secs(3)), Some(Bytes(64 << 20))));
    assert_eq!(page.tolerance, Some(5e-4));
}

#[test]
fn samples_in_markdown_that_was_made_from_html_lose_its_entities() {
    let page = read("## Input\n\n<p>A sign.</p>\n\n```input1\n&lt;\n<br>\n&gt;\n```\n");
    assert_eq!(samples(&page), [("<\n\n>\n", None)]);
}

#[test]
fn headings_that_are_left_out_are_told_from_the_order_of_the_text() {
    let page = read("One integer n.\nSample Input\n2\nSample Output\n4\nScoring\nInputs 2-4: n <= 5");
    assert_eq!(texts(&page, Role::Input), ["One integer n."]);
    let page = read("Input\nOne integer n.\nOutput\nPrint it.\nInput\n2\nOutput\n4");
    assert_eq!(samples(&page), [("2\n", Some("4\n"))]);
}

#[test]
fn chinese_limits_for_all_tests_are_constraints_under_any_heading() {
    let page = read(
        "## 输入格式\n\n一个整数 $n$。\n\n## 提示\n\n对于 $30\\%$ 的数据，$n \\le 5$。\n\n对于 $100\\%$ 的数据，$n \\le 9$。",
    );
    assert_eq!(texts(&page, Role::Constraints), [r"对于 $100\%$ 的数据,$n \le 9$。"]);
}

#[test]
fn what_is_too_large_too_deep_or_no_text_is_refused() {
    assert_eq!(Page::read(&" ".repeat(MOST_BYTES + 1)), Err(PageError::TooLarge));
    assert_eq!(Page::read("%PDF-1.5"), Err(PageError::NotText));
    for (start, level) in
        [("<p></p>", "<div>"), ("\\section{Input}", "{"), ("## Input\n", "> "), ("n <= ", "(")]
    {
        assert_eq!(
            Page::read(&format!("{start}{}1", level.repeat(5000))),
            Err(PageError::TooDeep),
            "{level}"
        );
    }
}

#[test]
fn any_mixture_of_statements_gives_sentences_of_one_line() {
    let sources =
        [HTML, MARKDOWN, TEX, PASTED, "nnn n≤2𝑛≤2n \\le 2 \n𝑛\nn $`\\ <annotation><math><pre>é}{", ENDED];
    let sources = sources.map(|source| source.chars().collect::<Vec<_>>());
    for case in 0..1500 {
        let mut rng = Seed(1).stream(CaseIndex(case));
        let mut text = sources[case as usize % sources.len()].clone();
        for _ in 0..rng.random_range(1..8) {
            let donor = if rng.random() { &sources[4] } else { &sources[case as usize % sources.len()] };
            let [start, at] = [donor.len(), text.len() + 1].map(|length| rng.random_range(0..length));
            let end = text.len().min(at + rng.random_range(0..20));
            text.splice(at..end, donor[start..].iter().copied().take(rng.random_range(0..20)));
        }
        let text: String = text.into_iter().collect();
        for sentence in read(&text).sections.iter().flat_map(Section::sentences) {
            assert!(!sentence.text.is_empty() && !sentence.text.contains('\n'), "{text:?}");
        }
    }
}
