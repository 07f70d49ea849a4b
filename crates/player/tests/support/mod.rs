#![allow(dead_code, reason = "each test file uses a part")]

use groupsim_player::Player;
use groupsim_player::link::Link;

pub fn open(options: &str) -> Player {
    let mut player = Player::default();
    player.open(&Link::parse("", options).unwrap()).unwrap();
    compute(&mut player);
    player
}

pub fn paused_at(text: &str, at: u64) -> Player {
    let mut player = Player::default();
    player.open(&Link { scenario: Some(text.into()), at: Some(at), ..Link::default() }).unwrap();
    compute(&mut player);
    player
}

pub fn compute(player: &mut Player) {
    while player.session.progress().is_some()
        || player.guide.as_ref().is_some_and(|guide| guide.is_judging())
    {
        player.tick(0);
    }
}

/// Plays frames until `done`, and returns the real milliseconds that took.
pub fn play_until(player: &mut Player, done: impl Fn(&Player) -> bool) -> u64 {
    let frames = (0..20_000).position(|_| {
        player.tick(16);
        done(player)
    });
    16 * frames.expect("it never got there") as u64
}

pub fn fact(player: &Player, name: &str, fact: &str) -> String {
    player.session.run().facts().get(name, fact).unwrap().to_string()
}
