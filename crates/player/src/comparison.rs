//! Two runs of the same actions: where they part, and what each cost.

use crate::bands::{self, WIDTH};
use crate::core::language::config::Config;
use crate::core::language::{Action, Plan, Subject};
use crate::core::vocabulary::time::Millis;
use crate::core::vocabulary::{Fact, GroupState, Key, Phase, Rules};
use crate::core::words::rules_title;
use crate::session::{Changes, Run, Session};
use groupsim_core::Value;
use std::ops::Range;

/// Runs that differ for less than this differ only by a round trip or two.
pub const LASTING: Millis = 250;
pub const PLOT_HEIGHT: u64 = 100;
const COSTS: [(Fact, &str); 4] = [
    (Fact::Rebalances, "Rebalances"),
    (Fact::UnreadSeconds, "Unread, in partition-seconds"),
    (Fact::Duplicates, "Duplicates"),
    (Fact::Lag, "Lag now"),
];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub titles: [String; 2],
    pub parting: Option<(Millis, String)>,
    /// The first difference since the last action, if that is a later one.
    pub fresh_parting: Option<(Millis, String)>,
    pub costs: Vec<(&'static str, [i64; 2])>,
    /// Each run's lag as an SVG path, and the lag at the top of the plot.
    pub lag_paths: [String; 2],
    pub most_lag: u64,
}

/// The comparisons to offer for this run.
pub fn presets(plan: &Plan) -> Vec<(String, Changes)> {
    let change = |key: &str, value: &str| vec![(key.into(), value.into())];
    let others = Rules::ALL.iter().filter(|&&model| model != plan.rules);
    let mut presets: Vec<_> = others
        .map(|&model| (format!("{} rules", rules_title(model)), change("model", model.name())))
        .collect();
    if !plan.groups.is_empty() {
        let config = Config::of_group(plan, 0);
        let (membership, id) = if config.instance_id.is_some() {
            ("Dynamic membership", "none")
        } else {
            ("Static membership", "{name}")
        };
        presets.push((membership.into(), change(Key::InstanceId.name(), id)));
        let (revocation, assignor) = if config.is_cooperative() {
            ("Eager rebalancing", "range")
        } else {
            ("Cooperative rebalancing", "cooperative-sticky")
        };
        presets.extend(
            (plan.rules != Rules::Consumer)
                .then(|| (revocation.into(), change(Key::Strategy.name(), assignor))),
        );
    }
    presets
}

/// What a run has of the things that the two differ in.
pub fn title(run: &Run, versus: &Changes) -> String {
    let plan = run.plan();
    let part = |(key, _): &(String, String)| {
        let Some(key) = Key::named(key).filter(|_| !plan.groups.is_empty()) else {
            return rules_title(plan.rules).into();
        };
        let config = Config::of_group(plan, 0);
        match key {
            Key::InstanceId => {
                if config.instance_id.is_some() { "Static" } else { "Dynamic" }.into()
            }
            Key::Strategy if config.is_cooperative() => "Cooperative".into(),
            Key::Strategy => format!("Eager ({})", config.strategy[0]),
            _ => format!("{key}={}", config.text(plan, key).unwrap_or("none".into())),
        }
    };
    versus.iter().map(part).collect::<Vec<String>>().join(", ")
}

pub fn comparison(session: &Session) -> Option<Comparison> {
    let [left, right] = &session.runs[..] else { return None };
    let (runs, now, axis) = ([left, right], session.now(), bands::axis(session));
    let total = |run: &Run, fact| {
        (0..run.plan().groups.len())
            .map(|group| {
                if let Value::Number(number) = run.world().fact(Subject::Group(group), fact) {
                    number
                } else {
                    0
                }
            })
            .fold(0, i64::saturating_add)
    };
    let samples =
        runs.map(|run| run.replay.history().samples.iter().filter(|sample| sample.at <= now));
    let most_lag =
        samples.iter().cloned().flatten().map(|sample| sample.lag).max().unwrap_or(0).max(10);
    let path = |samples: &mut dyn Iterator<Item = (Millis, u64)>| -> String {
        let height =
            |lag: u64| (u128::from(lag) * u128::from(PLOT_HEIGHT) / u128::from(most_lag)) as u64;
        samples
            .enumerate()
            .map(|(index, (at, lag))| {
                format!(
                    "{}{} {}",
                    if index == 0 { 'M' } else { 'L' },
                    at * WIDTH / axis,
                    PLOT_HEIGHT - height(lag)
                )
            })
            .collect()
    };
    let titles = runs.map(|run| title(run, &session.versus));
    let acted = left.plan().actions[..left.world().actions_done()]
        .iter()
        .rfind(|timed| !matches!(timed.action, Action::Expect(_)));
    let first = parting(runs, &titles, 0..now);
    let since = acted
        .map(|timed| timed.at)
        .filter(|&since| first.as_ref().is_some_and(|(at, _)| *at < since));
    Some(Comparison {
        fresh_parting: since.and_then(|since| parting(runs, &titles, since..now)),
        parting: first,
        costs: COSTS
            .iter()
            .map(|&(fact, label)| (label, runs.map(|run| total(run, fact))))
            .collect(),
        lag_paths: samples.map(|samples| path(&mut samples.map(|sample| (sample.at, sample.lag)))),
        most_lag,
        titles,
    })
}

/// The first lasting difference in what a consumer does or holds, or in whether a group is Stable.
fn parting(
    runs: [&Run; 2],
    [left, right]: &[String; 2],
    span: Range<Millis>,
) -> Option<(Millis, String)> {
    let (plan, histories) = (runs[0].plan(), runs.map(|run| run.replay.history()));
    fn band<T>(bands: &[Vec<(Millis, T)>], index: usize) -> &[(Millis, T)] {
        bands.get(index).map_or(&[], Vec::as_slice)
    }
    let mut first: Option<(Millis, String)> = None;
    let mut offer = |at: Millis, text: &dyn Fn() -> String| {
        if first.as_ref().is_none_or(|(earliest, _)| at + LASTING < *earliest) {
            first = Some((at, text()));
        }
    };
    for (consumer, name) in plan.consumers.iter().enumerate() {
        if let Some((at, a, b)) = diverges(
            histories.map(|history| band(&history.phases, consumer)),
            Phase::Stopped,
            &span,
        ) {
            offer(at, &|| format!("{name} is {a} under {left}, and {b} under {right}"));
        }
    }
    for (consumer, name) in plan.consumers.iter().enumerate() {
        if let Some((at, ..)) =
            diverges(histories.map(|history| band(&history.holdings, consumer)), 0, &span)
        {
            offer(at, &|| format!("{name} holds different partitions"));
        }
    }
    for (id, group) in plan.groups.iter().enumerate() {
        if let Some((at, a, b)) =
            diverges(histories.map(|history| band(&history.states, id)), GroupState::Empty, &span)
        {
            offer(at, &|| format!("{} is {a} under {left}, and {b} under {right}", group.name));
        }
    }
    first
}

fn diverges<T: Copy + PartialEq>(
    bands: [&[(Millis, T)]; 2],
    initial: T,
    span: &Range<Millis>,
) -> Option<(Millis, T, T)> {
    let values = |at: Millis| {
        bands.map(|band| {
            band[..band.partition_point(|(from, _)| *from <= at)]
                .last()
                .map_or(initial, |(_, value)| *value)
        })
    };
    let differs = |at: Millis| values(at)[0] != values(at)[1];
    let changes = bands.iter().flat_map(|band| band.iter().map(|(at, _)| *at));
    let at = changes
        .filter(|&at| {
            at >= span.start && at + LASTING <= span.end && differs(at) && differs(at + LASTING)
        })
        .min()?;
    let [left, right] = values(at + LASTING);
    Some((at, left, right))
}
