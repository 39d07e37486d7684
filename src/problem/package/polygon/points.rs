//! The points of a Polygon package: of each test, or of each complete group.

use roxmltree::Node;

use super::{Reader, all};
use crate::model::Error;
use crate::problem::package::Test;
use crate::problem::package::scoring::{Item, ScoreGroup};

impl Reader<'_> {
    /// `tests` are those of the set. `None` where it gives no points.
    pub(super) fn scoring(&self, testset: Node, tests: &[Test]) -> Result<Option<ScoreGroup>, Error> {
        let (listed, groups) = (all(testset, "tests/test"), all(testset, "groups/group"));
        if !listed.iter().chain(&groups).any(|node| node.has_attribute("points")) {
            return Ok(None);
        }
        let points = |node: Node| {
            let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            let number = |text| number(text).ok_or_else(|| self.xml.error(node, "`points` is a number"));
            node.attribute("points").map(number).transpose()
        };
        let mut own = Vec::new();
        for (test, &node) in tests.iter().zip(&listed) {
            own.push((test, points(node)?.unwrap_or(0.0)));
        }
        let mut items = Vec::new();
        for name in indexmap::IndexSet::<_>::from_iter(tests.iter().map(|test| test.group.as_str())) {
            let node = groups.iter().copied().find(|group| group.attribute("name") == Some(name));
            let members = || own.iter().filter(|(test, _)| test.group == name);
            let mut group = match node.filter(|it| it.attribute("points-policy") == Some("complete-group")) {
                Some(node) => {
                    let most = points(node)?.unwrap_or_else(|| members().map(|(_, points)| points).sum());
                    ScoreGroup::all_or_nothing(name, members().map(|(test, _)| test.name.as_str()), most)
                }
                None => ScoreGroup::sum(
                    name,
                    members().map(|(test, points)| Item::test(&test.name, *points)).collect(),
                ),
            };
            for dependency in node.into_iter().flat_map(|node| all(node, "dependencies/dependency")) {
                group.requires.push(self.xml.attribute(dependency, "group")?.into());
            }
            items.push(Item::Group(group));
        }
        Ok(Some(ScoreGroup::sum("", items)))
    }
}
