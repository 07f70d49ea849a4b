//! Reads what the stage draws from its nodes.

use groupsim_player::Player;
use groupsim_player::stage::motion::Gait;
use groupsim_player::stage::node::Node;
use groupsim_player::stage::{self, View};

pub fn desktop() -> View {
    View::of_size(900, Some(450))
}

/// The still nodes and the moving ones, under one root.
pub fn drawn(player: &Player, view: View) -> Node {
    let mut picture = stage::picture(player.session.run(), view);
    picture.nodes.extend(picture.motion.at(player.session.micros(), Gait::Followable));
    groupsim_player::stage::node::block("", picture.nodes)
}

/// The nodes that have all of these classes.
pub fn all<'a>(root: &'a Node, classes: &str) -> Vec<&'a Node> {
    let has = classes.split(' ').all(|class| root.class.split(' ').any(|name| name == class));
    let below = root.children.iter().flat_map(|child| all(child, classes));
    has.then_some(root).into_iter().chain(below).collect()
}

pub fn said(node: &Node) -> String {
    let parts = [node.text.clone()].into_iter().chain(node.children.iter().map(said));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn texts(root: &Node, classes: &str) -> Vec<String> {
    all(root, classes).into_iter().map(said).collect()
}
