//! All that the runs on one route show.
//!
//! What a reply means depends on the program's vocabulary, which is learned from the
//! games. So the runs are read several times over, each time knowing more.

use foldhash::HashSet;

use super::directions::{Directions, Way, plain_way};
use super::game::{End, Game, Next};
use super::heard::{Answer, Heard};
use super::opening::only;
use super::reader::Reader;
use super::reveal;
use super::sentence::{Cue, Sentence};
use super::turn::{Meaning, Turn};
use super::vocabulary::Vocabulary;
use crate::assignment::Assignment;
use crate::check::experiment::Experiment;
use crate::check::recording::{Basis, Question, Route};
use crate::engine::{Candidates, Range};

/// The first pass learns the ordinary turns, the second the endings, and the third
/// the endings that only the others set apart.
const PASSES: usize = 3;

pub struct Evidence<'a> {
    pub assignment: &'a Assignment,
    /// Every run, on any route.
    pub all: &'a [Heard],
    /// The runs on the route, without those that stand apart, and then those.
    pub runs: Vec<&'a Heard>,
    apart: Vec<&'a Heard>,
    /// The games of both.
    pub games: Vec<Game<'a>>,
    pub vocabulary: Vocabulary,
    /// Whether no more runs will be made.
    pub is_closed: bool,
}

impl<'a> Evidence<'a> {
    pub fn read(all: &'a [Heard], route: &Route, assignment: &'a Assignment) -> Self {
        let on_route = Vec::from_iter(all.iter().filter(|heard| heard.run.route == *route));
        let (apart, runs): (Vec<_>, Vec<_>) =
            on_route.iter().partition(|heard| heard.run.purpose.stands_apart());
        let games_of = |runs: &[&'a Heard], vocabulary: &Vocabulary| {
            let reader = Reader { assignment, vocabulary };
            Vec::from_iter(runs.iter().flat_map(|heard| reader.games(heard)))
        };
        let mut vocabulary = Vocabulary::new(&runs);
        for _ in 0..PASSES {
            let games = games_of(&runs, &vocabulary);
            // A word may have cost an attempt, and then an ending would pass for an early miss.
            let is_plain = |game: &&Game| !game.is_second && game.heard.bad_steps().is_empty();
            vocabulary = vocabulary.learn(&Vec::from_iter(games.iter().filter(is_plain)));
        }
        let mut games = games_of(&on_route, &vocabulary);
        reveal::fill_in_secrets(&mut games);
        Self { assignment, all, runs, apart, games, vocabulary, is_closed: false }
    }

    pub fn closed(self) -> Self {
        Self { is_closed: true, ..self }
    }

    pub fn runs_of(&self, experiment: Experiment) -> impl Iterator<Item = &'a Heard> {
        let runs = self.runs.iter().chain(&self.apart).copied();
        runs.filter(move |heard| heard.run.purpose == experiment)
    }

    pub fn games_in(&self, heard: &Heard) -> &[Game<'a>] {
        let before = |place| self.games.partition_point(|game| game.heard.place < place);
        &self.games[before(heard.place)..before(heard.place + 1)]
    }

    /// The first game in each run of `experiment`.
    pub fn games_of(&self, experiment: Experiment) -> impl Iterator<Item = &Game<'a>> {
        self.runs_of(experiment).filter_map(|heard| self.games_in(heard).first())
    }

    /// The games that began a run, under the usual rules.
    pub fn first_games(&self) -> impl DoubleEndedIterator<Item = &Game<'a>> + Clone {
        self.games.iter().filter(|game| game.is_first())
    }

    /// Those of them that ended as `end`.
    pub fn ended(&self, end: End) -> impl Iterator<Item = &Game<'a>> {
        self.first_games().filter(move |game| game.end == end)
    }

    pub fn has_won(&self) -> bool {
        self.first_games().any(Game::is_won)
    }

    /// Each game, with the game that followed it in its run.
    pub fn sequels(&self) -> impl Iterator<Item = (&Game<'a>, &Game<'a>)> {
        let pairs = self.games.iter().zip(self.games.iter().skip(1));
        pairs.filter(|(_, second)| second.is_second)
    }

    /// Those in which the second game was announced, and had not been declined.
    pub fn wanted_sequels(&self) -> impl Iterator<Item = (&Game<'a>, &Game<'a>)> {
        let is_wanted = |game: &Game| match game.purpose() {
            Experiment::Again { yes, .. } => yes,
            _ => game.decision().is_none_or(|(yes, _)| yes),
        };
        self.sequels().filter(move |(first, _)| first.announces_a_game() && is_wanted(first))
    }

    /// Whether two games cannot have had the same secret.
    pub fn secrets_differ(&self) -> bool {
        let mut secrets = self.first_games().filter_map(Game::secrets);
        secrets.try_fold(Candidates::from(Range::ALL), Candidates::within).is_none()
    }

    /// The answers that came before the first games.
    pub fn answers(&self) -> impl Iterator<Item = (&'a Heard, Answer<'a>)> {
        self.first_games().flat_map(|game| game.opening.answers().map(|it| (game.heard, it)))
    }

    pub fn answer_to(&self, questions: [Question; 2]) -> Option<(&'a Heard, Answer<'a>)> {
        self.answers().find(|(_, answer)| questions.contains(&answer.question))
    }

    pub fn turns(&self) -> impl Iterator<Item = &Turn<'a>> {
        self.first_games().flat_map(|game| &game.turns)
    }

    pub fn directions(&self) -> &Directions {
        &self.vocabulary.play.directions
    }

    pub fn gives_directions(&self) -> bool {
        self.vocabulary.play.gives_directions
    }

    pub fn has_said(&self, way: Way) -> bool {
        self.first_games().any(|game| game.has_said(way))
    }

    pub fn has_said_both_ways(&self) -> bool {
        Way::BOTH.into_iter().all(|way| self.has_said(way))
    }

    /// Whether any feedback is in words such as "too low", which can be told to be reversed.
    pub fn has_plain_words(&self) -> bool {
        self.turns().flat_map(|turn| &turn.said).any(|said| said.has(Cue::TooLow))
    }

    /// Whether the secret seems to move during a game.
    pub fn is_unsteady(&self) -> bool {
        self.first_games().filter_map(Game::clash).any(|[low, high]| low.guess >= high.guess)
    }

    /// Whether a right guess seems to be taken for a wrong one.
    pub fn denies_a_win(&self) -> bool {
        let is_robbed = |game: &Game| game.ending(End::Lost).is_some_and(Turn::is_forced);
        self.first_games().any(|game| game.gap().is_some() || is_robbed(game))
    }

    /// Whether one secret fits each game, and guessing it wins.
    pub fn is_consistent(&self) -> bool {
        !self.is_unsteady() && !self.denies_a_win()
    }

    /// The range, if it is beyond doubt.
    pub fn stated(&self) -> Option<Range> {
        self.first_games().find_map(|game| game.opening.stated)
    }

    /// The same, unless an answer may have changed it since it was named, or may be a seed.
    pub fn range_of_secrets(&self) -> Option<Range> {
        let is_chosen = self.first_games().any(|game| game.opening.may_have_changed_the_range());
        let is_blind = |it: Answer| (it.question, it.basis) == (Question::Unknown, Basis::Blind);
        let range = self.stated().filter(|_| !is_chosen || self.assignment.range_on(0).is_some());
        range.filter(|_| !self.answers().any(|(_, answer)| is_blind(answer)))
    }

    /// The stated range, or else the smallest that is named and all but holds every secret.
    pub fn likely_range(&self) -> Option<Range> {
        let secrets = || self.first_games().filter_map(|game| game.secret);
        let is_near =
            |range: &Range, it: i64| (-1..=1).any(|by| range.contains(it.saturating_add(by)));
        let mut named = self.first_games().next()?.opening.named();
        named.retain(|range| secrets().all(|secret| is_near(range, secret)));
        self.stated().or(named.into_iter().min_by_key(|range| range.size()))
    }

    /// The most wrong guesses that a game has gone on after.
    pub fn survived(&self) -> usize {
        self.vocabulary.play.survived
    }

    /// The attempts that the program really allows, once a game has used them up.
    pub fn limit(&self) -> Option<usize> {
        let limit = Some(self.survived() + 1);
        limit.filter(|_| self.first_games().any(|game| game.used_up() == limit))
    }

    /// Whether a loss would be known by its words, even if a new game began at once.
    pub fn knows_a_loss(&self) -> bool {
        self.vocabulary.endings.knows_a_loss()
    }

    /// What a run does after a `step` that is no guess.
    pub fn next(&self, heard: &Heard, step: usize) -> Next {
        Reader { assignment: self.assignment, vocabulary: &self.vocabulary }.next(heard, step, None)
    }

    /// The words of a win, in the reply to a `step` that is no guess.
    pub fn win_at(&self, heard: &'a Heard, step: usize) -> Option<&'a Sentence> {
        let mut praise = heard.said(step).iter().filter(|said| said.has(Cue::Won));
        praise.find(|said| self.vocabulary.endings.is_for_wins(said))
    }

    /// The usual feedback, if that is all that a `step` which is no guess has drawn. A prompt may
    /// rightly repeat the last direction.
    pub fn feedback_at(&self, heard: &'a Heard, step: usize) -> Option<&'a Sentence> {
        let (said, play) = (Vec::from_iter(heard.said(step)), &self.vocabulary.play);
        let (_, feedback) = play.directions.read(&said)?;
        let is_in_the_prompt = heard.prompt(step).sentence()?.line == feedback.line;
        let is_usual = said.iter().all(|it| play.is_for_misses(it));
        (is_usual && !is_in_the_prompt).then_some(feedback)
    }

    /// The words of a loss, straight after the yes that follows `game`.
    pub fn loss_after_a_yes(&self, game: &Game<'a>) -> Option<&'a Sentence> {
        game.decision().filter(|(yes, _)| *yes)?;
        let (heard, step) = (game.heard, game.last_step() + 1);
        let said = Vec::from_iter(heard.said(step));
        let plain = said.iter().find(|said| said.has(Cue::Lost));
        // In unknown words, it is the ending of the game before with another secret in it.
        let ending = game.turns.last().map_or(&[][..], |turn| &turn.news);
        let is_new =
            |old: &&Sentence| said.iter().any(|new| new.id == old.id && new.numbers != old.numbers);
        let is_repeated = ending.iter().all(|old| old.is_among(&said)) && ending.iter().any(is_new);
        let ends_again = is_repeated && self.next(heard, step) == Next::AsksToPlay;
        let is_a_loss = self.vocabulary.endings.is_a_loss(&said) || ends_again;
        plain.or(said.first().filter(|_| is_a_loss)).copied()
    }

    /// Whether the route is known to lead to a prompt for a guess.
    pub fn is_playable(&self) -> bool {
        let asks_for_a_guess = |game: &Game| {
            let names_a_guess = game.opening.latest().iter().any(|said| said.has(Cue::Guess));
            let comes_again = game.turns.first().is_some_and(|turn| game.asks_again(turn));
            match game.opening.question() {
                // A number that was typed blindly may have been a guess, or a bound.
                _ if game.opening.answers().any(Answer::is_a_blind_number) => false,
                Some(Question::Guess) => {
                    let ends_at_once = game.turns.len() == 1 && game.is_played() && game.is_over();
                    names_a_guess || comes_again || ends_at_once
                }
                Some(Question::Unknown) => {
                    let goes_on = names_a_guess && game.next == Next::AsksForAGuess;
                    let counts = game.turns.iter().any(|turn| turn.count_left(0).is_some());
                    game.turns.len() > 1 && (goes_on || comes_again && counts)
                }
                _ => false,
            }
        };
        self.first_games().any(asks_for_a_guess) || self.has_feedback()
    }

    /// A guess that was typed at some other question, such as whose turn it is: one that does not
    /// speak of a guess, and has never drawn feedback. `None` until two runs show one.
    pub fn stray_guess(&self) -> Option<(&Game<'a>, &Turn<'a>)> {
        let turns =
            || self.first_games().flat_map(|game| game.turns.iter().map(move |it| (game, it)));
        let prompt = |(game, turn): (&Game, &Turn)| game.heard.prompt_id(turn.step - 1);
        // Any two replies to the other question can pass for feedback in unknown words.
        let is_plain = |turn: &Turn| turn.feedback.and_then(|(_, said)| plain_way(said)).is_some();
        let has_plain = turns().any(|(_, turn)| is_plain(turn));
        let answers = turns().filter(|(_, it)| it.way().is_some() && is_plain(it) == has_plain);
        let answered = HashSet::from_iter(answers.map(prompt));
        let strays = Vec::from_iter(turns().filter(|&(game, turn)| {
            let is_unknown = game.heard.question(turn.step - 1) != Some(Question::Guess);
            let is_ignored = matches!(turn.meaning, Meaning::Silent | Meaning::Missed)
                && game.opening.allows(turn.guess);
            is_unknown && is_ignored && !answered.contains(&prompt((game, turn)))
        }));
        let is_repeated = only(strays.iter().map(|(game, _)| game.heard.place)).is_none();
        strays.first().copied().filter(|_| is_repeated && self.gives_directions())
    }

    /// Whether the first prompt gives feedback. Two replies that differ need not be
    /// feedback, until each has also been drawn by other guesses than the probes'.
    pub fn has_feedback(&self) -> bool {
        let is_shown = |game: &Game, way| {
            let low_probe = game.opening.range.min().saturating_add(1);
            let mut misses = game.turns.iter().filter(|turn| turn.is_miss());
            misses.any(|turn| turn.guess > low_probe && turn.sure_way() == Some(way))
        };
        let others = || self.first_games().filter(|game| !game.purpose().is_probe());
        let is_confirmed = |way| others().any(|game| is_shown(game, way));
        let is_doubted = self.directions().is_learned() && !Way::BOTH.into_iter().all(is_confirmed);
        !is_doubted && self.first_games().any(Game::is_answered_at_once)
    }
}
