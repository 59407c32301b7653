use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::*;
use crate::engine::{Level, Range, Secrets, Seed, Status};
use crate::scores::Record;
use crate::web::game::keeper::Saving;

const NAMES: [&str; 4] = ["Ada", "ADA", "Bo", "Cy"];

fn room() -> (Room, Arc<Mutex<Vec<Record>>>) {
    let saved = Arc::<Mutex<Vec<Record>>>::default();
    let shared = Arc::clone(&saved);
    let save = move |record| {
        shared.lock().push(record);
        tokio::sync::watch::channel(Saving::Begun).1
    };
    (Room::new(Lesson::default(), Arc::new(save)), saved)
}

fn arrival(browser: u128, name: &str, level: Level) -> Arrival {
    Arrival {
        browser: Token(browser),
        name: name.parse().unwrap(),
        choice: level.into(),
        is_confirmed: false,
        has_seen_the_game: false,
        must_rename: false,
        first_step: 0,
    }
}

/// The games under way, each by its seat and its step.
fn under_way(room: &Room) -> Vec<(SeatId, u64)> {
    room.seats
        .iter()
        .filter(|(_, seat)| seat.is_under_way())
        .map(|(&id, seat)| (id, seat.step))
        .collect()
}

/// Four browsers do things at random, and everything is sent twice. The devious host makes the
/// games follow from the seed too.
#[test]
fn no_sequence_loses_a_game_saves_one_twice_or_seats_a_name_twice() {
    let (now, mut all_saved) = (Instant::now(), 0);
    for seed in 0..300 {
        let ((mut room, saved), mut dice) = (room(), Secrets::new(&Seed::from(seed)));
        let mut roll = |sides: i64| dice.draw(Range::new(0, sides - 1).unwrap()) as usize;
        let mut fresh_names = (0..).map(|number| format!("New {number}"));
        for _ in 0..120 {
            let (browser, before, rows) = (roll(4) as u128, under_way(&room), saved.lock().len());
            let (own, mut ended) = (room.id_of(Token(browser), now), 0);
            match (roll(20), room.visit(Token(browser), now)) {
                (0, _) => room.lesson.start(Level::Devious.into()),
                (1, _) => room.lesson.end(),
                (2, Some(_)) => {
                    let arrival = arrival(browser, &fresh_names.next().unwrap(), Level::Devious);
                    room.arrive(Arrival { must_rename: true, ..arrival }, now).unwrap();
                    assert_eq!(under_way(&room), before);
                }
                (3..=5, Some((seat, lesson))) => {
                    let (step, was_over) = (seat.step, !seat.is_playing());
                    (0..2).for_each(|_| seat.again(step, Level::Devious.into(), lesson).unwrap());
                    assert_eq!(seat.step, step + u64::from(was_over));
                    assert!(!was_over || seat.notice.is_none());
                }
                (9.., Some((seat, lesson))) if seat.is_playing() => {
                    let (step, middle) =
                        (seat.step, seat.run.game().candidates().middle().to_string());
                    (0..2).for_each(|_| seat.guess(step, &middle, lesson));
                    assert_eq!((seat.step, &seat.notice), (step + 1, &None));
                    ended = usize::from(seat.run.game().status() == Status::Won);
                }
                _ => {
                    let (name, is_confirmed, has_seen_it) =
                        (NAMES[roll(4)], roll(2) == 0, roll(2) == 0);
                    for has_seen_the_game in [has_seen_it, false] {
                        let arrival = Arrival {
                            is_confirmed,
                            has_seen_the_game,
                            ..arrival(browser, name, Level::Devious)
                        };
                        match room.arrive(arrival, now) {
                            Ok(()) => assert!(
                                room.visit(Token(browser), now)
                                    .unwrap()
                                    .0
                                    .is_for(&name.parse().unwrap())
                            ),
                            Err(_) => {
                                assert!(!is_confirmed && room.id_of(Token(browser), now) == own)
                            }
                        }
                    }
                    let gone = Vec::from_iter(
                        before.iter().filter(|game| !under_way(&room).contains(game)),
                    );
                    assert!(
                        gone.iter().all(|(id, _)| Some(*id) == own),
                        "seed {seed}: somebody else's game"
                    );
                }
            }
            assert_eq!(saved.lock().len(), rows + ended, "seed {seed}");
            let names =
                HashSet::<_>::from_iter(room.seats.values().map(|seat| seat.run.name.player()));
            assert_eq!(names.len(), room.seats.len(), "seed {seed}");
            for round in room.lesson.rounds() {
                let names =
                    HashSet::<_>::from_iter(round.entries.iter().map(|entry| entry.name.player()));
                assert_eq!(names.len(), round.entries.len(), "seed {seed}");
            }
        }
        all_saved += saved.lock().iter().filter(|record| record.won).count();
    }
    assert!(all_saved > 300, "{all_saved}");
}

#[test]
fn a_flood_is_turned_away_and_a_game_ends_only_by_expiry() {
    let ((mut room, _), start) = (room(), Instant::now());
    let after = |minutes: u64| start + Duration::from_secs(60 * minutes);
    room.arrive(arrival(0, "Ada", Level::Devious), start).unwrap();
    let (seat, lesson) = room.visit(Token(0), start).unwrap();
    seat.guess(0, "50", lesson);
    let mut admit = |number, now| {
        room.arrive(arrival(number, &format!("Bot {number}"), Level::Hard), now).is_ok()
    };
    assert_eq!((1..5010).filter(|&number| admit(number, start)).count(), 4999);
    assert!(admit(6000, after(100)));
    assert_eq!((room.seats.len(), room.browsers.len()), (2, 2));
    let is_taken = |minutes| room.is_taken(&arrival(7000, "ADA", Level::Hard), after(minutes));
    assert!(is_taken(119) && !is_taken(121));
    assert!(room.visit(Token(0), after(119)).is_some());
    assert!(room.visit(Token(0), after(119 + 121)).is_none());
}

#[test]
fn a_name_is_in_use_while_it_is_in_the_round() {
    let ((mut room, _), now) = (room(), Instant::now());
    room.lesson.start(Level::Devious.into());
    room.arrive(arrival(1, "Sam", Level::Devious), now).unwrap();
    let (seat, lesson) = room.visit(Token(1), now).unwrap();
    while seat.is_playing() {
        seat.guess(seat.step, &seat.run.game().candidates().middle().to_string(), lesson);
    }
    let (second, later) = (arrival(2, "sam", Level::Devious), now + Duration::from_secs(11 * 60));
    assert!(
        room.is_taken(&second, later) && !room.is_taken(&arrival(1, "Sam", Level::Devious), later)
    );
    room.lesson.end();
    assert!(!room.is_taken(&second, later));
}
