//! Reads HTML, as a site sends it or as a browser saves it once the formulas are drawn.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{MOST_DEPTH, PageError, Piece, pasted};

/// Elements that have no end tag, or need none.
const UNCLOSED: &str =
    "area base br col embed hr img input link meta source track wbr p dd dt td th tr option";
const BLOCKS: &str = "p div br hr ul ol dl dd dt tr table section article center header main body";
const HIDDEN: &str =
    "script style title template nav footer button select textarea svg noscript s del mjx-math";
/// Drawn copies of formulas, buttons, and boxes around a statement.
const HIDDEN_CLASSES: &str = "katex-html MathJax MathJax_Preview MathJax_Display MathJax_CHTML MathJax_SVG \
     btn-copy div-btn-copy input-output-copier input-file output-file epigraph sidebar sidebox illustration";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Plain,
    Block,
    Heading,
    Item,
    Preformatted,
    Quote,
    Hidden,
    Formula,
    /// The TeX that MathML was made from.
    Annotation,
    Literal,
    /// Is written as a TeX group, after this text.
    Group(&'static str),
    /// MathML, whose children are written as groups after these texts.
    Scripts(&'static [&'static str]),
}

struct Open {
    name: String,
    kind: Kind,
    children: usize,
}

#[derive(Default)]
struct Reader {
    pieces: Vec<Piece>,
    open: Vec<Open>,
    /// Of the piece that is being read.
    text: String,
    formula_start: usize,
    /// How many elements of each kind are open.
    hidden: usize,
    formulas: usize,
    literals: usize,
    items: usize,
    preformatted: usize,
    quotes: usize,
}

/// Markdown may hold HTML too, but does not start with it.
pub fn is_document(text: &str) -> bool {
    let has_markdown_heading = || text.lines().any(|line| line.starts_with("## "));
    let is_whole = text.contains("</html>") || text.contains("</HTML>");
    is_whole
        || (["</p>", "</div>", "</pre>", "</h"].iter().any(|tag| text.contains(tag))
            && !has_markdown_heading())
}

pub fn pieces(html: &str) -> Result<Vec<Piece>, PageError> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag)?,
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.write(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.close_down_to(0);
    reader.end_paragraph();
    Ok(reader.pieces)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

fn attribute(tag: &StartTag<()>, name: &str) -> String {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(value).into()).unwrap_or_default()
}

fn kind_of(name: &str, tag: &StartTag<()>) -> Kind {
    let classes = attribute(tag, "class");
    let has_class = |list| classes.split_whitespace().any(|class| is_among(list, class));
    match name {
        "script" if attribute(tag, "type").starts_with("math/tex") => Kind::Formula,
        _ if is_among(HIDDEN, name) || has_class(HIDDEN_CLASSES) => Kind::Hidden,
        "var" | "math" => Kind::Formula,
        _ if has_class("tex-span math") => Kind::Formula,
        "annotation" => Kind::Annotation,
        "code" | "tt" | "samp" | "kbd" => Kind::Literal,
        _ if has_class("tex-font-style-tt") => Kind::Literal,
        "sub" => Kind::Group("_"),
        "sup" => Kind::Group("^"),
        "msqrt" => Kind::Group("\\sqrt"),
        "msub" => Kind::Scripts(&["", "_"]),
        "msup" => Kind::Scripts(&["", "^"]),
        "msubsup" | "munderover" => Kind::Scripts(&["", "_", "^"]),
        "mfrac" => Kind::Scripts(&["\\frac", " "]),
        "pre" => Kind::Preformatted,
        "blockquote" => Kind::Quote,
        "li" => Kind::Item,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Kind::Heading,
        _ if is_among(BLOCKS, name) && !has_class("property-title") => Kind::Block,
        _ => Kind::Plain,
    }
}

impl Reader {
    fn start(&mut self, tag: &StartTag<()>) -> Result<(), PageError> {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let mut kind = kind_of(&name, tag);
        if let Some(parent) = self.open.last_mut() {
            if let Kind::Scripts(marks) = parent.kind
                && let Some(mark) = marks.get(parent.children).filter(|mark| !mark.is_empty())
            {
                kind = Kind::Group(mark);
            }
            parent.children += 1;
        }
        match (name.as_str(), attribute(tag, "class").as_str()) {
            ("br", _) if self.preformatted > 0 => self.write("\n"),
            ("td" | "th", _) if !self.text.trim().is_empty() => self.write(" | "),
            // A sentence with a formula that is only a picture must not pass for a whole one.
            ("img", "tex-formula") => self.write("[image]"),
            ("li", _) if self.open.last().is_some_and(|open| open.name == "li") => self.end("li"),
            (_, "input-specification") => self.push_heading("Input"),
            (_, "output-specification") => self.push_heading("Output"),
            _ => {}
        }
        if is_among(UNCLOSED, &name) || tag.self_closing {
            if kind == Kind::Block {
                self.end_paragraph();
            }
            return Ok(());
        }
        if self.open.len() == MOST_DEPTH {
            return Err(PageError::TooDeep);
        }
        // What is inside a hidden element does nothing.
        let kind = if self.hidden > 0 { Kind::Plain } else { kind };
        self.enter(kind);
        self.open.push(Open { name, kind, children: 0 });
        Ok(())
    }

    fn end(&mut self, name: &str) {
        match self.open.iter().rposition(|open| open.name == name) {
            Some(depth) => self.close_down_to(depth),
            None if is_among(BLOCKS, name) => self.end_paragraph(),
            None => {}
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        for open in self.open.split_off(depth).into_iter().rev() {
            self.leave(open.kind);
        }
    }

    fn enter(&mut self, kind: Kind) {
        if matches!(kind, Kind::Block | Kind::Heading | Kind::Item | Kind::Preformatted | Kind::Quote) {
            self.end_paragraph();
        }
        match kind {
            Kind::Item => self.items += 1,
            Kind::Preformatted => self.preformatted += 1,
            Kind::Quote => self.quotes += 1,
            Kind::Hidden => self.hidden += 1,
            Kind::Formula => {
                self.mark('$');
                self.formula_start = self.text.len();
                self.formulas += 1;
            }
            Kind::Annotation if self.formulas > 0 && self.text.is_char_boundary(self.formula_start) => {
                self.text.truncate(self.formula_start);
            }
            Kind::Literal => {
                self.mark('`');
                self.literals += 1;
            }
            Kind::Group(mark) => self.text.extend([mark, "{"]),
            _ => {}
        }
    }

    fn leave(&mut self, kind: Kind) {
        match kind {
            Kind::Block => self.end_paragraph(),
            Kind::Heading if self.preformatted == 0 => {
                self.pieces.push(Piece::Heading(std::mem::take(&mut self.text)))
            }
            Kind::Item => {
                self.end_paragraph();
                self.items -= 1;
            }
            Kind::Preformatted => {
                self.preformatted -= 1;
                self.pieces.push(Piece::Preformatted(std::mem::take(&mut self.text)));
            }
            Kind::Quote => {
                self.end_paragraph();
                self.quotes -= 1;
            }
            Kind::Hidden => self.hidden -= 1,
            Kind::Formula => {
                self.formulas -= 1;
                self.mark('$');
            }
            Kind::Literal => {
                self.literals -= 1;
                self.mark('`');
            }
            Kind::Group(_) => self.text.push('}'),
            _ => {}
        }
    }

    /// Only the outermost formula or literal is marked, and a sample has no marks.
    fn mark(&mut self, mark: char) {
        if self.formulas + self.literals + self.preformatted == 0 {
            // Two formulas that touch are one, and `$$` would open another.
            match self.text.strip_suffix(mark).filter(|_| mark == '$') {
                Some(before) => self.text.truncate(before.len()),
                None => self.text.push(mark),
            }
        }
    }

    fn write(&mut self, text: &str) {
        if self.hidden == 0 {
            self.text.extend(text.chars().filter(|&c| c != '$' || self.formulas == 0));
        }
    }

    fn push_heading(&mut self, text: &str) {
        self.end_paragraph();
        self.pieces.push(Piece::Heading(text.into()));
    }

    fn end_paragraph(&mut self) {
        if self.hidden > 0 {
            return;
        }
        if self.preformatted > 0 {
            if !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
            return;
        }
        let text = std::mem::take(&mut self.text);
        if text.trim().is_empty() {
            return;
        }
        // A code block cannot hold formulas, so Markdown draws the input in a quotation.
        if self.quotes > 0 && pasted::is_picture_line(&text) {
            match self.pieces.last_mut() {
                Some(Piece::Preformatted(picture)) => picture.extend(["\n", &text]),
                _ => self.pieces.push(Piece::Preformatted(text)),
            }
        } else {
            self.pieces.push(if self.items > 0 { Piece::Item(text) } else { Piece::Paragraph(text) });
        }
    }
}
