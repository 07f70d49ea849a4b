//! Ids that cannot be mixed up, and lists that only one kind of id opens.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut, Index, IndexMut};
use serde::Serialize;

/// A place in one of a scenario's lists.
pub trait Id: Copy {
    /// The id at this place, from 0.
    fn at(index: usize) -> Self;
    /// Its place, from 0.
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident as $field:ident;)+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $name {
            $field: u32,
        }

        impl Id for $name {
            fn at(index: usize) -> Self {
                Self { $field: index as u32 }
            }

            fn index(self) -> usize {
                self.$field as usize
            }
        }
    )+};
}

ids! {
    /// A topic. It serializes as `{"topic_id": N}`, its place among the scenario's topics.
    TopicId as topic_id;
    /// A group. It serializes as `{"group_id": N}`, its place among the scenario's groups.
    GroupId as group_id;
    /// A consumer, across its restarts. It serializes as `{"consumer_id": N}`, likewise.
    ConsumerId as consumer_id;
}

/// A broker. It prints and serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BrokerId(u32);

impl BrokerId {
    /// Brokers count from 1, as their names do.
    pub fn number(self) -> usize {
        self.0 as usize
    }
}

impl Id for BrokerId {
    fn at(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    fn index(self) -> usize {
        self.number() - 1
    }
}

impl fmt::Display for BrokerId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// One `T` for each id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PerId<I, T>(Vec<T>, PhantomData<I>);

impl<I: Id, T> PerId<I, T> {
    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::at)
    }

    pub fn entries(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.ids().zip(&self.0)
    }

    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<I> {
        self.0.iter().position(is_wanted).map(I::at)
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> PerId<I, U> {
        self.0.iter().map(convert).collect()
    }

    pub fn push(&mut self, value: T) {
        self.0.push(value);
    }

    /// Cuts the list to `count`, or fills it up to there.
    pub fn resize(&mut self, count: usize, fill: impl FnMut(I) -> T) {
        self.0.truncate(count);
        self.0.extend((self.0.len()..count).map(I::at).map(fill));
    }

    /// The entry for `id`, which the list grows to hold.
    pub fn slot(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if self.0.len() <= id.index() {
            self.0.resize_with(id.index() + 1, T::default);
        }
        &mut self[id]
    }
}

impl<I, T> Default for PerId<I, T> {
    fn default() -> Self {
        Self(Vec::new(), PhantomData)
    }
}

impl<I, T> FromIterator<T> for PerId<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self(items.into_iter().collect(), PhantomData)
    }
}

/// One place to panic from. Otherwise each of the hundreds of lookups carries its file and line into the wasm.
#[cold]
fn no_such_id() -> ! {
    panic!("an id that is not of this plan")
}

impl<I: Id, T> Index<I> for PerId<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        self.0.get(id.index()).unwrap_or_else(|| no_such_id())
    }
}

impl<I: Id, T> IndexMut<I> for PerId<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        self.0.get_mut(id.index()).unwrap_or_else(|| no_such_id())
    }
}

impl<I, T> Deref for PerId<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for PerId<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
