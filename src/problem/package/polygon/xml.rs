//! Finds things in `problem.xml`, and names the line where one is missing.

use std::path::Path;

use roxmltree::{Document, Node};

use crate::model::Error;

pub struct Xml<'a> {
    path: &'a Path,
    document: Document<'a>,
}

impl<'a> Xml<'a> {
    pub fn parse(path: &'a Path, source: &'a str) -> Result<Self, Error> {
        let document = Document::parse(source).map_err(|error| Error::Config {
            path: path.into(),
            line: error.pos().row as usize,
            message: error.to_string(),
        })?;
        Ok(Self { path, document })
    }

    pub fn root(&self) -> Node<'_, 'a> {
        self.document.root_element()
    }

    pub fn error(&self, node: Node, message: &str) -> Error {
        let line = self.document.text_pos_at(node.range().start).row as usize;
        Error::Config { path: self.path.into(), line, message: message.into() }
    }

    pub fn child<'n, 'i>(&self, node: Node<'n, 'i>, name: &str) -> Result<Node<'n, 'i>, Error> {
        all(node, name).pop().ok_or_else(|| self.error(node, &format!("<{name}> is missing here")))
    }

    pub fn attribute<'n>(&self, node: Node<'n, '_>, name: &str) -> Result<&'n str, Error> {
        node.attribute(name).ok_or_else(|| self.error(node, &format!("`{name}` is missing here")))
    }

    pub fn text<'n>(&self, node: Node<'n, '_>, name: &str) -> Result<&'n str, Error> {
        Ok(self.child(node, name)?.text().unwrap_or_default().trim())
    }

    pub fn number(&self, node: Node, name: &str) -> Result<u64, Error> {
        let (child, number) = (self.child(node, name)?, self.text(node, name)?.parse().ok());
        number
            .filter(|&number| number > 0)
            .ok_or_else(|| self.error(child, &format!("<{name}> is a whole number above 0")))
    }
}

/// The elements that a path such as `assets/checker` leads to.
pub fn all<'n, 'i>(node: Node<'n, 'i>, path: &str) -> Vec<Node<'n, 'i>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}
