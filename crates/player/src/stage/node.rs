//! What the stage is drawn from: a tree of boxes and lines, which knows nothing of a browser.

use super::geometry::Rect;
use crate::core::language::Subject;
use crate::core::language::script::Point;
use crate::core::vocabulary::{ConsumerId, GroupId, Partition};
use crate::core::words::terms::Term;
use crate::stage::controls::Control;
use std::ops::{Deref, DerefMut};

/// What a press on the stage asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Press(Control),
    /// The rarer things to do to a consumer or a group.
    Menu(Subject),
    Brokers,
    Explain(Question),
    /// Shows the inside of a consumer, or with `None` the group again.
    Open(Option<ConsumerId>),
    /// A slider's place, from 1.
    Drag {
        at: usize,
        most: usize,
    },
    Key,
}

/// Something on the page that can explain itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Term(Term),
    /// By the number of its event.
    Message(usize),
    Assignment(GroupId, ConsumerId),
    Partition(Partition),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tag {
    #[default]
    Box,
    Button,
    Slider,
    /// Holds paths, in the pixels of its parent.
    Drawing,
    Path,
}

/// Boxed, since every step of a chain such as `text(..).class(..).at(..)` moves it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node(Box<Fields>);

impl Deref for Node {
    type Target = Fields;

    fn deref(&self) -> &Fields {
        &self.0
    }
}

impl DerefMut for Node {
    fn deref_mut(&mut self) -> &mut Fields {
        &mut self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fields {
    pub tag: Tag,
    /// Tells it from its siblings from one moment to the next, so that it moves instead of being replaced.
    pub key: u64,
    pub class: String,
    /// A node has text or children, not both. A path's text is its shape.
    pub text: String,
    /// What it is called by someone who cannot see it.
    pub name: String,
    /// Within its parent. With none, the style sheet places it.
    pub rect: Option<Rect>,
    /// How full a ring is, or how far the dashes of a line have run.
    pub percent: Option<u8>,
    pub intent: Option<Intent>,
    /// What a step points at, if its author clicks here.
    pub point: Option<Point>,
    pub children: Vec<Node>,
}

pub fn text(class: &str, text: &str) -> Node {
    let mut node = mark(class);
    node.text = text.into();
    node
}

pub fn block(class: &str, children: Vec<Node>) -> Node {
    Node(Box::new(Fields { class: class.into(), children, ..Fields::default() }))
}

pub fn mark(class: &str) -> Node {
    block(class, Vec::new())
}

pub fn path(class: &str, shape: &str) -> Node {
    text(class, shape).tagged(Tag::Path)
}

pub fn drawing(class: &str, paths: Vec<Node>) -> Node {
    block(class, paths).tagged(Tag::Drawing)
}

pub fn term(class: &str, label: &str, term: Term) -> Node {
    text(class, label).class("term").does(Intent::Explain(Question::Term(term)))
}

impl Node {
    pub fn tagged(mut self, tag: Tag) -> Self {
        self.tag = tag;
        self
    }

    pub fn filled(mut self, percent: Option<u8>) -> Self {
        self.percent = percent;
        self
    }

    /// Unlike [`Self::does`], it does not make a button of it.
    pub fn with_intent(mut self, intent: Option<Intent>) -> Self {
        self.intent = intent;
        self
    }

    pub fn at(mut self, rect: Rect) -> Self {
        self.rect = Some(rect);
        self.class("placed")
    }

    /// `kind` keeps apart the keys of different things under one parent.
    pub fn keyed(mut self, kind: Kind, index: u64) -> Self {
        self.key = (kind as u64 + 1) << 56 | index;
        self
    }

    pub fn class(mut self, class: &str) -> Self {
        self.class.push(' ');
        self.class.push_str(class);
        self
    }

    pub fn class_if(self, condition: bool, class: &str) -> Self {
        if condition { self.class(class) } else { self }
    }

    pub fn named(mut self, name: &str) -> Self {
        self.name = name.into();
        self
    }

    pub fn stands_for(mut self, point: Point) -> Self {
        self.point = Some(point);
        self
    }

    pub fn does(mut self, intent: Intent) -> Self {
        self.tag = Tag::Button;
        self.intent = Some(intent);
        self
    }

    /// Makes plain whatever in it is too small for a finger.
    pub fn without_targets_under(mut self, least: i32) -> Self {
        if self.tag == Tag::Button
            && self.rect.is_some_and(|rect| rect.width.min(rect.height) < least)
        {
            (self.tag, self.intent) = (Tag::Box, None);
        }
        self.children = std::mem::take(&mut self.children)
            .into_iter()
            .map(|child| child.without_targets_under(least))
            .collect();
        self
    }

    pub fn does_if(self, condition: bool, intent: Intent) -> Self {
        if condition { self.does(intent) } else { self }
    }
}

/// The kinds of thing that keep their identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading,
    Log,
    Record,
    Bookmark,
    Card,
    Add,
    Tie,
    Flow,
    Wire,
    Broker,
    Panel,
    Entry,
    Message,
    Pulse,
    Figure,
}
