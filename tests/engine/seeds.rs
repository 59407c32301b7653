//! Seeded secrets are CPython's.

use guess::engine::{Range, Secrets, Seed, SeedError};

#[test]
fn secrets_are_those_that_cpython_draws() {
    let vectors = include_str!("../data/seed-vectors.txt");
    assert_eq!(vectors.lines().count(), 101);
    for line in vectors.lines() {
        let (seed, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<i64> = numbers.split(' ').map(|n| n.parse().unwrap()).collect();
        let range = Range::new(numbers[0], numbers[1]).unwrap();
        let mut secrets = Secrets::new(&seed.parse().unwrap());
        let drawn: Vec<i64> = (0..5).map(|_| secrets.draw(range)).collect();
        assert_eq!(drawn, numbers[2..], "{line}");
    }
}

#[test]
fn a_seed_is_a_whole_number_of_at_most_4300_digits() {
    assert_eq!("1".repeat(4301).parse::<Seed>(), Err(SeedError::TooLong));
    for text in ["", "-", "1__0", "1.5", "--1"] {
        assert_eq!(text.parse::<Seed>(), Err(SeedError::NotANumber), "{text}");
    }
}
