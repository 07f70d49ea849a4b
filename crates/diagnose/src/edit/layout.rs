//! Where one consumer's keys stand in the paste, and how to change, add and remove them there.

use super::lines::{pair, shown, whole_end};
use super::{Dialect, Edit, Knob, Patch, Wish};
use crate::core::vocabulary::{Client, Key};
use crate::scan::levels::{Call, Heading};
use crate::scan::names::Extra;
use crate::scan::spot::{Position, Shape, Spot};
use crate::stack::{Knowledge, Stack};

#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// `None` for a key that is only something to stand beside.
    pub knob: Option<Knob>,
    pub spot: Spot,
    /// Of those that set one key, the last with the highest rank prevails. `None` has no effect where it stands.
    pub rank: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub stack: &'static Stack,
    pub client: Client,
    pub placed: Vec<Placed>,
    pub headings: Vec<Heading>,
}

impl Layout {
    pub fn patch(&self, wishes: &[Wish]) -> Patch {
        let (mut patch, mut removed, mut nested) = (Patch::default(), Vec::new(), Vec::new());
        let is_going = |placed: &&Placed| {
            let is_its = |(knob, _): &&Wish| placed.knob == Some(*knob);
            wishes.iter().filter(is_its).any(|(_, value)| value.is_none() || placed.rank.is_none())
        };
        let going: Vec<Position> =
            self.placed.iter().filter(is_going).map(|placed| placed.spot.start).collect();
        for (knob, value) in wishes {
            let written = || self.placed.iter().filter(|placed| placed.knob == Some(*knob));
            let prevailing =
                written().filter(|placed| placed.rank.is_some()).max_by_key(|placed| placed.rank);
            let mut obsolete: Vec<&Spot> = written()
                .filter(|placed| placed.rank.is_none() || value.is_none())
                .map(|placed| &placed.spot)
                .collect();
            match (value, prevailing) {
                (None, _) => {}
                (Some(value), Some(placed)) => self.change(&placed.spot, *knob, value, &mut patch),
                (Some(value), None) => {
                    let is_renamed = obsolete
                        .last()
                        .is_some_and(|spot| self.rename(spot, *knob, value, &mut patch));
                    if is_renamed {
                        obsolete.pop();
                    } else if let Some(key) = self.nested(*knob, value, &mut patch.steps) {
                        nested.push(key);
                    } else if !self.insert(*knob, value, &going, &mut patch) {
                        let line = self.loose_line(*knob, value, &mut patch.steps);
                        patch.loose.push(line);
                    }
                }
            }
            for spot in obsolete {
                match patch.remove(spot) {
                    true => removed.push(spot),
                    false => patch
                        .steps
                        .push(format!("Remove {} from line {}.", spot.name, spot.start.line)),
                }
            }
        }
        patch.show_inlines();
        self.write_nested(nested, &removed, &mut patch);
        patch.hunks.sort_by_key(|hunk| (hunk.line, !hunk.old.is_empty()));
        patch.hunks.dedup_by(|later, first| {
            let is_same_place =
                later.line == first.line && later.old.is_empty() && first.old.is_empty();
            if is_same_place {
                first.new.append(&mut later.new);
                first.copied.append(&mut later.copied);
            }
            is_same_place
        });
        let mut seen = Vec::new();
        patch.steps.retain(|step| {
            !seen.contains(step) && {
                seen.push(step.clone());
                true
            }
        });
        patch
    }

    fn change(&self, spot: &Spot, knob: Knob, value: &str, patch: &mut Patch) {
        // Sarama's older field takes one strategy, and the newer a list.
        if knob == Knob::Consumer(Key::Strategy)
            && spot.name.ends_with(".Strategy")
            && self.rename(spot, knob, value, patch)
        {
            return;
        }
        let value = self.value(knob, value, Some(spot), true, &mut patch.steps);
        let needs_space = spot.between.ends_with(':') && spot.old.is_none() && spot.quote.is_none();
        let value = if needs_space { format!(" {value}") } else { value };
        if !spot.fallback.0.is_empty() {
            patch.steps.push(format!(
                "If the variable in line {} is set anywhere, change it there too.",
                spot.start.line
            ));
        }
        let start = Position { column: spot.value_column, ..spot.start };
        patch.replace_pair(spot, pair(spot, &value), Edit { start, end: spot.end, text: value });
    }

    /// Writes a key that has no effect as the client reads it, if only its name is wrong.
    fn rename(&self, spot: &Spot, knob: Knob, value: &str, patch: &mut Patch) -> bool {
        let is_elsewhere =
            spot.dialect == Dialect::JavaScript || matches!(spot.shape, Shape::Item { .. });
        let Some(name) = self.name_beside(knob, spot).filter(|_| !is_elsewhere) else {
            return false;
        };
        let value = self.value(knob, value, Some(spot), true, &mut patch.steps);
        let text = format!("{name}{}{}{value}{}", spot.between, spot.fallback.0, spot.fallback.1);
        patch.replace_pair(
            spot,
            text.clone(),
            Edit { start: spot.start, end: whole_end(spot), text },
        );
        true
    }

    /// The keys beside which a new one reaches the consumer, the best first.
    pub(super) fn neighbours(&self, knob: Knob) -> Vec<&Spot> {
        let wanted = match knob {
            Knob::Consumer(Key::OffsetReset) => Call::Subscribe,
            Knob::Consumer(Key::AutoCommit | Key::AutoCommitInterval) => Call::Run,
            _ => Call::Consumer,
        };
        let suits = |placed: &&Placed| {
            let spot = &placed.spot;
            let is_in_call = match spot.dialect {
                // Outside the known calls, only the group id shows that these are the consumer's options.
                Dialect::JavaScript => {
                    spot.call == Some(wanted)
                        || (wanted == Call::Consumer && placed.knob == Some(Knob::Group))
                }
                _ => true,
            };
            // Nobody reads a new key under a prefix of the application's own.
            let is_read = !self.stack.is_spring()
                || spot.levels.is_some()
                || spot.dialect.is_code()
                || (spot.prefix.as_deref() == Some("") && spot.margin.is_empty());
            // A framework that is not simulated may have levels that we do not know, but a map has none.
            let is_known = match self.stack.knowledge {
                Knowledge::Simulated => true,
                Knowledge::Read => matches!(spot.dialect, Dialect::Quoted | Dialect::Constant),
                Knowledge::Unknown => false,
            };
            spot.dialect.suits(self.client)
                && is_read
                && is_known
                && is_in_call
                && placed.knob != Some(Knob::Extra(Extra::OffsetsReplicas))
        };
        let is_open = knob != Knob::Extra(Extra::OffsetsReplicas);
        let mut neighbours: Vec<&Placed> =
            self.placed.iter().rev().filter(suits).filter(|_| is_open).collect();
        // In code, a deeper line may be in a branch that is not always taken.
        let depth = |spot: &Spot| if spot.dialect.is_code() { spot.margin.len() } else { 0 };
        neighbours.sort_by_key(|placed| {
            let is_consumers = matches!(placed.knob, Some(Knob::Consumer(_) | Knob::Group));
            (!is_consumers, placed.rank.is_none(), !placed.spot.is_alone(), depth(&placed.spot))
        });
        neighbours.into_iter().map(|placed| &placed.spot).collect()
    }

    /// Says whether it found a place. A pair that is `going` takes a comma with it, so none is put there.
    fn insert(&self, knob: Knob, value: &str, going: &[Position], patch: &mut Patch) -> bool {
        let usable = |spot: &&Spot| {
            spot.shape != Shape::Other && (spot.is_alone() || !going.contains(&spot.start))
        };
        let mut named = self
            .neighbours(knob)
            .into_iter()
            .filter(usable)
            .filter_map(|spot| Some((spot, self.name_beside(knob, spot)?)));
        let Some((spot, name)) = named.next() else { return false };
        let value = self.value(knob, value, Some(spot), false, &mut patch.steps);
        let between =
            if spot.between.ends_with(':') && spot.quote.is_none() { ": " } else { &spot.between };
        let new = format!("{name}{between}{value}");
        let (margin, line) = (&spot.margin, spot.start.line);
        match &spot.shape {
            Shape::Flag(flag) => patch.put_before(spot, format!("{new} {flag}")),
            Shape::Element if !spot.is_alone() => patch.put_before(spot, format!("{new}, ")),
            Shape::Element => patch.add_lines(line, vec![format!("{margin}{new},")]),
            Shape::Item { line, margin: outer } => {
                patch.add_lines(
                    *line,
                    vec![format!("{outer}name: {name}"), format!("{margin}value: {value}")],
                );
            }
            Shape::Constructor => patch.append_lines(line, vec![format!("{margin}{new}")]),
            Shape::Statement | Shape::Other => {
                let statement = shown(spot, &new);
                // A call in a chain is followed by the next.
                let is_chained = spot.before.as_ref().is_some_and(|before| before.starts_with('.'));
                let statement =
                    if is_chained { statement.trim_end_matches(';').into() } else { statement };
                patch.add_lines(line, vec![statement]);
            }
        }
        true
    }
}
