//! Sorts pieces into sections and samples, by the headings among them.

use std::collections::VecDeque;

use indexmap::IndexSet;

use super::headings::{self, Heading, Label};
use super::{Block, Page, PageError, Piece, Role, Sample, Section, judging, sentences, spelling};

#[derive(Default)]
struct Sorter {
    page: Page,
    /// Each with whether its heading is in English.
    sections: Vec<(Section, bool)>,
    has_input: bool,
    has_output: bool,
    /// The labels of samples whose text has not come yet.
    awaited: VecDeque<Label>,
    inputs: Vec<String>,
    outputs: Vec<String>,
}

pub fn sort(pieces: Vec<Piece>) -> Result<Page, PageError> {
    let mut sorter = Sorter::default();
    sorter.open(Role::Story, true);
    let mut pieces = pieces
        .into_iter()
        .filter(|piece| matches!(piece, Piece::Preformatted(_)) || !headings::is_button(piece.text()))
        .peekable();
    while let Some(piece) = pieces.next() {
        let next = pieces.peek();
        let has_limits = sorter.page.time_limit.is_some() || sorter.page.memory_limit.is_some();
        match &piece {
            Piece::Preformatted(text) => sorter.add_preformatted(text),
            _ if headings::is_row_of_samples(piece.text()) => {
                sorter.awaited = [Label::SampleInput, Label::SampleOutput].into();
                sorter.open(Role::Notes, true);
            }
            Piece::Heading(text) | Piece::Paragraph(text) if let Some(heading) = headings::classify(text) => {
                sorter.add_heading(heading, matches!(next, Some(Piece::Preformatted(_))));
            }
            _ if judging::read_limits(piece.text(), next.map(Piece::text), &mut sorter.page) => {
                // Above the limits are only a site's menus and the title.
                if let [(story, _)] = &mut sorter.sections[..]
                    && !has_limits
                {
                    story
                        .blocks
                        .retain(|block| matches!(block, Block::Sentence(it) if it.text.ends_with('.')));
                }
                pieces.next_if(|_| !piece.text().contains(|c: char| c.is_ascii_digit()));
            }
            Piece::Heading(_) if next.is_some_and(|it| is_range(it.text())) => {
                let &mut (Section { role, .. }, is_english) = sorter.current();
                sorter.open(role, is_english);
            }
            Piece::Heading(_) => {}
            Piece::Paragraph(text) => sorter.add_paragraph(text, false)?,
            Piece::Item(text) => sorter.add_paragraph(text, true)?,
        }
    }
    Ok(sorter.finish())
}

impl Sorter {
    fn open(&mut self, role: Role, is_english: bool) {
        self.sections.push((Section { role, blocks: Vec::new() }, is_english));
    }

    fn current(&mut self) -> &mut (Section, bool) {
        let last = self.sections.len() - 1;
        &mut self.sections[last]
    }

    fn add_heading(&mut self, Heading { label, is_english }: Heading, is_above_preformatted: bool) {
        let is_sample = is_above_preformatted && self.has_input && self.has_output;
        self.awaited.clear();
        let role = match if is_sample { label.in_examples() } else { label } {
            Label::Section(role) => role,
            Label::Examples => Role::Notes,
            Label::Interaction => {
                self.page.interactive = true;
                Role::Output
            }
            sample => {
                self.awaited.push_back(sample);
                Role::Notes
            }
        };
        self.has_input |= role == Role::Input || label == Label::Examples;
        self.has_output |= role == Role::Output || label == Label::Examples;
        self.open(role, is_english);
    }

    fn add_preformatted(&mut self, text: &str) {
        let lines = text.trim_start_matches('\n').trim_end().lines();
        let sample =
            || lines.clone().map(|line| line.replace('\u{A0}', " ").trim_end().to_owned() + "\n").collect();
        match self.awaited.pop_front() {
            Some(Label::SampleInput) => self.inputs.push(sample()),
            Some(_) => self.outputs.push(sample()),
            None => {
                let lines = lines.map(|line| spelling::respell(&line.replace('$', "")));
                let picture: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
                self.current().0.blocks.extend((!picture.is_empty()).then_some(Block::Picture(picture)));
            }
        }
    }

    fn add_paragraph(&mut self, text: &str, is_item: bool) -> Result<(), PageError> {
        let &mut (Section { role, .. }, is_english) = self.current();
        let mut scope = role;
        for sentence in sentences::of_paragraph(text, is_item)? {
            let own = scope_of(&sentence.text).filter(|_| matches!(role, Role::Constraints | Role::Notes));
            if let Some(own) = own.filter(|&own| own != scope) {
                scope = own;
                self.open(scope, is_english);
            }
            self.current().0.blocks.push(Block::Sentence(sentence));
        }
        if scope != role {
            self.open(role, is_english);
        }
        Ok(())
    }

    fn finish(self) -> Page {
        let Self { mut page, mut sections, inputs, outputs, .. } = self;
        // A user may have copied only what is said of the input, without its heading.
        if sections.iter().all(|(section, _)| !matches!(section.role, Role::Input | Role::Output)) {
            sections[0].0.role = Role::Input;
        }
        // Limits may stand under any heading.
        let is_on_input = |section: &Section| matches!(section.role, Role::Input | Role::Constraints);
        if sections.iter().all(|(section, _)| {
            !is_on_input(section) || !section.sentences().any(|it| it.text.contains("\\le"))
        }) {
            let mut others = sections.iter_mut().map(|it| &mut it.0).filter(|it| it.role != Role::Subtask);
            others.find(|it| is_list_of_limits(it)).into_iter().for_each(|it| it.role = Role::Constraints);
        }
        // A page in two languages says everything twice.
        let has_input_in =
            |english| sections.iter().any(|(it, own)| it.role == Role::Input && *own == english);
        if has_input_in(true) && has_input_in(false) {
            sections.retain(|(_, is_english)| *is_english);
        }
        let sections = sections.into_iter().map(|(section, _)| section).filter(|it| !it.blocks.is_empty());
        page.sections = sections.collect::<IndexSet<_>>().into_iter().collect();
        // With one output missing, the others could be given to the wrong inputs.
        let mut outputs = (outputs.len() == inputs.len()).then_some(outputs).into_iter().flatten();
        let samples = inputs
            .into_iter()
            .map(|input| Sample { input, output: outputs.next().filter(|it| !it.is_empty()) });
        page.samples =
            samples.filter(|it| !it.input.is_empty()).collect::<IndexSet<_>>().into_iter().collect();
        page
    }
}

/// Whether it starts as `1 \le n \le 9` does.
fn is_range(text: &str) -> bool {
    text.trim_start_matches(['$', '-']).starts_with(|it: char| it.is_ascii_digit()) && text.contains("\\le")
}

fn is_list_of_limits(section: &Section) -> bool {
    2 * section.sentences().filter(|it| is_range(&it.text)).count() >= section.blocks.len().max(1)
}

/// Chinese statements give limits for a share of the tests, as in `对于 30% 的数据`, under any heading.
fn scope_of(sentence: &str) -> Option<Role> {
    let (share, _) = sentence.split_once("数据").or_else(|| sentence.split_once("测试点"))?;
    let is_all = ["100", "所有", "全部"].iter().any(|all| share.contains(all));
    (share.contains('%') || (is_all && share.contains("对于"))).then_some(if is_all {
        Role::Constraints
    } else {
        Role::Notes
    })
}
