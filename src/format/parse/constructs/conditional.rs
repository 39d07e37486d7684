//! Parses `if`, `elif` and `else`.

use crate::format::ast::{Conditional, Construct, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::Expr;
use crate::format::lex::{Line, leading_name};
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::{blocks, expressions};

pub fn parse(parser: &mut Parser, &mut Statement { word, indent, .. }: &mut Statement) -> Result<Step> {
    if word != "if" {
        return Err(Diagnostic::new(parser.line.clone(), format!("`{word}` follows no `if`")));
    }
    let mut whole = parser.line_step();
    let mut branches = Vec::new();
    let mut word = "if";
    loop {
        let condition = match word {
            "else" => parser.header(word, |_| Ok(Expr::Const(1))),
            _ => parser.header(word, expressions::condition),
        }?;
        whole.uses.append(&mut parser.scope.uses);
        branches.push((condition, blocks::indented(parser, indent, false)?.concat()));
        let source = parser.cursor.source;
        let continues = |line: &mut Line| {
            let text = &source[line.span.clone()];
            line.indent == indent && text.ends_with(':') && ["elif", "else"].contains(&leading_name(text))
        };
        let Some(line) = parser.lines.pop_if(|line| word != "else" && continues(line)) else { break };
        word = leading_name(&source[line.span.clone()]);
        parser.line = line.span;
    }
    Ok(Step { construct: Construct::Conditional(Conditional(branches)), ..whole })
}
