//! Reads one run as games: which steps were turns, and what each reply meant.

use super::ending::ending;
use super::game::{End, Game, Next, Turn};
use super::heard::Heard;
use super::opening::{Answer, Opening, answers};
use super::sentence::Sentence;
use super::vocabulary::Vocabulary;
use super::words::Cue;
use crate::check::assignment::Assignment;
use crate::check::recording::Question;
use crate::engine::Range;

/// What is needed to read the runs of one program.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub assignment: &'a Assignment,
    pub vocabulary: &'a Vocabulary,
}

impl Reader<'_> {
    /// The games in `heard`, which is at place `run` in the recording.
    pub fn games<'a>(self, heard: &'a Heard, run: usize) -> Vec<Game<'a>> {
        let mut games: Vec<Game> = Vec::new();
        for (guess, step) in heard.guesses() {
            let is_open = |game: &Game| game.end == End::Unfinished && game.next != Next::Dies;
            match games.last() {
                Some(game) if is_open(game) && ends_at(game) + 1 == step => {}
                Some(game) if !game.is_over() => break,
                // The checker did not know at the time that this was a question.
                Some(game) if ends_at(game) + 1 == step && game.next != Next::AsksForAGuess => {
                    break;
                }
                _ => games.push(self.begin(heard, run, step - 1, &games)),
            }
            if let Some(game) = games.last_mut() {
                self.play(game, step, guess);
            }
        }
        games
    }

    /// A game without turns, whose first prompt ends `step`.
    pub fn begin<'a>(
        self,
        heard: &'a Heard,
        run: usize,
        step: usize,
        earlier: &[Game<'a>],
    ) -> Game<'a> {
        let given = self.assignment.range_on(heard.run.purpose.level());
        let steps = earlier.last().map_or(0, |last| step.min(ends_at(last) + 1))..=step;
        let first = earlier.first().map(|first| &first.opening);
        Game {
            heard,
            run,
            is_second: first.is_some(),
            opening: Opening::new(heard, steps, given, first, self.vocabulary.range),
            turns: Vec::new(),
            end: End::Unfinished,
            next: Next::AsksForAGuess,
            secret: None,
        }
    }

    /// Adds the turn whose guess was typed at `step`.
    fn play(self, game: &mut Game, step: usize, guess: i64) {
        let (heard, vocabulary) = (game.heard, self.vocabulary);
        let (last_step, said) = (heard.after_asides(step), heard.reply(step));
        // A banner such as "Higher or Lower" is no feedback when it comes again.
        let is_own =
            |said: &&Sentence| game.opening.latest().iter().all(|first| first.id != said.id);
        let own: Vec<&Sentence> = said.iter().copied().filter(is_own).collect();
        let all = Range::ALL.into();
        let certain = game.turns.last().filter(|last| self.is_beyond_doubt(last));
        let mut turn = Turn {
            guess,
            step,
            last_step,
            news: said.iter().copied().filter(|said| vocabulary.is_news(said)).collect(),
            feedback: vocabulary.directions.read(&own),
            said,
            is_miss: false,
            left: game.left().unwrap_or(all),
            surely_left: certain.and_then(|last| last.narrow(last.surely_left)).unwrap_or(all),
        };
        game.next = self.next(heard, last_step, Some(game.opening.last_step()));
        let end = ending(game, &turn, vocabulary);
        let is_answered = turn.feedback.is_some()
            || !vocabulary.gives_directions && game.opening.range.contains(guess);
        turn.is_miss = is_answered && matches!(end, None | Some(End::Conflict));
        // An ending shares words with feedback by chance, and a win has no direction.
        if end == Some(End::Won) || !turn.is_miss && !turn.is_sure() {
            turn.feedback = None;
        }
        game.end = end.unwrap_or(End::Unfinished);
        game.secret = (game.end == End::Won).then_some(guess);
        game.turns.push(turn);
    }

    /// Whether `turn` had its usual meaning, and cannot have begun a new round.
    fn is_beyond_doubt(self, turn: &Turn) -> bool {
        let is_harmless =
            |news: &&Sentence| news.has(Cue::Hint) || self.vocabulary.stops_after_a_loss;
        turn.is_sure() && turn.news.iter().all(is_harmless)
    }

    /// What the program does after `step`, in a game whose first prompt ended step `first`.
    pub fn next(self, heard: &Heard, step: usize, first: Option<usize>) -> Next {
        let Some(question) = heard.question(step) else {
            return if heard.has_exited() { Next::Exits } else { Next::Dies };
        };
        let (prompt, first) =
            (heard.prompt(step), first.map(|first| heard.prompt(first)).unwrap_or_default());
        let is_asked_again =
            |answer: Answer| heard.prompt_id(answer.step - 1) == heard.prompt_id(step);
        let has_the_sign = self.vocabulary.is_sign(prompt);
        let is_known = match (prompt.sentence(), first.sentence()) {
            (Some(prompt), Some(first)) if prompt.ends_like(first) => true,
            (Some(words), _) => {
                self.vocabulary.is_prompt(words) || has_the_sign && !self.vocabulary.is_news(words)
            }
            (None, _) => true,
        };
        match question {
            _ if is_known => Next::AsksForAGuess,
            Question::Guess => Next::AsksForAGuess,
            Question::YesOrNo | Question::Menu => Next::AsksToPlay,
            Question::Level | Question::Name | Question::Seed => Next::Reopens,
            _ if prompt.own_sentence().is_some()
                && answers(heard, 0..=step).any(is_asked_again) =>
            {
                Next::Reopens
            }
            _ if has_the_sign => Next::AsksForAGuess,
            // "Enter a lower number" is not the question about bounds that it looks like.
            _ => Next::Waits,
        }
    }
}

/// The last step that belongs to `game`.
pub fn ends_at(game: &Game) -> usize {
    game.turns.last().map_or(game.opening.last_step(), |turn| turn.last_step)
}
