//! Reads one run as games: which steps were turns, and what each reply meant.

use super::ending::Clues;
use super::game::{End, Game, Next};
use super::heard::Heard;
use super::opening::Opening;
use super::prompt::Prompt;
use super::sentence::{Cue, sentences};
use super::turn::{Meaning, Turn};
use super::vocabulary::Vocabulary;
use crate::assignment::Assignment;
use crate::check::recording::Question;
use crate::engine::Range;

/// What is needed to read the runs of one program.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub assignment: &'a Assignment,
    pub vocabulary: &'a Vocabulary,
}

impl Reader<'_> {
    pub fn games(self, heard: &Heard) -> Vec<Game<'_>> {
        let mut games: Vec<Game> = Vec::new();
        for (guess, step) in heard.guesses() {
            let is_next = |game: &Game| game.reaches(step - 1);
            match games.last() {
                Some(game) if game.end == End::Unfinished && is_next(game) => {}
                Some(game) if !game.is_over() => break,
                // The checker did not know at the time that this was a question.
                Some(game) if is_next(game) && game.next != Next::AsksForAGuess => break,
                _ => games.push(self.begin(heard, step - 1, &games)),
            }
            match games.last_mut() {
                Some(game) if game.next != Next::Dies => self.play(game, step, guess),
                _ => break,
            }
        }
        games
    }

    /// A game without turns, whose first prompt ends `step`.
    pub fn begin<'a>(self, heard: &'a Heard, step: usize, earlier: &[Game<'a>]) -> Game<'a> {
        let given = self.assignment.range_on(heard.run.purpose.level());
        let steps = earlier.last().map_or(0, |last| step.min(last.last_step() + 1))..=step;
        let first = earlier.first().map(|first| &first.opening);
        Game {
            heard,
            is_second: first.is_some(),
            opening: Opening::new(heard, steps, given, first, self.vocabulary.play.range),
            turns: Vec::new(),
            end: End::Unfinished,
            mishap: None,
            has_attempts_left: false,
            next: Next::AsksForAGuess,
            secret: None,
        }
    }

    /// Adds the turn whose guess was typed at `step`.
    fn play(self, game: &mut Game, step: usize, guess: i64) {
        let Vocabulary { play, endings } = self.vocabulary;
        let mut turn = self.turn(game, step, guess);
        game.next = self.next(game.heard, turn.last_step, Some(game.opening.last_step()));
        let clues = Clues { game, turn: &turn, play, endings };
        let end = clues.end();
        let mishap = end.and_then(|end| clues.mishap(end));
        (game.mishap, game.has_attempts_left) = (mishap, clues.has_attempts_left());
        let is_a_bare_miss = !play.gives_directions && game.opening.range.contains(guess);
        turn.meaning = match end {
            Some(end) if end != End::Conflict => Meaning::Ended,
            _ if turn.feedback.is_some() || is_a_bare_miss => Meaning::Missed,
            _ if turn.news.is_empty() => Meaning::Silent,
            _ => Meaning::Refused,
        };
        game.end = end.unwrap_or(End::Unfinished);
        turn.feedback = match turn.meaning {
            Meaning::Missed => turn.feedback,
            _ if game.is_won() => None,
            // An ending shares words with feedback by chance.
            _ => turn.feedback.filter(|_| turn.is_sure()),
        };
        game.secret = game.is_won().then_some(guess);
        game.turns.push(turn);
    }

    /// What the guess at `step` drew, before it is known whether that ended the game.
    fn turn<'a>(self, game: &Game<'a>, step: usize, guess: i64) -> Turn<'a> {
        let Vocabulary { play, endings } = self.vocabulary;
        let (said, all) = (game.heard.reply(step), Range::ALL.into());
        // A banner such as "Higher or Lower" is no feedback when it comes again.
        let own = said.iter().copied().filter(|said| !said.is_among(game.opening.latest()));
        let certain = game.turns.last().filter(|last| last.is_sure() && endings.hides_no_end(last));
        Turn {
            guess,
            meaning: Meaning::Ended,
            feedback: play.directions.read(&Vec::from_iter(own)),
            is_answered_twice: self.answers_twice(game.heard, step),
            step,
            last_step: game.heard.after_asides(step),
            news: said.iter().copied().filter(|said| play.is_news(said)).collect(),
            said,
            left: game.left().unwrap_or(all),
            surely_left: certain.and_then(|last| last.narrow(last.surely_left)).unwrap_or(all),
        }
    }

    fn answers_twice(self, heard: &Heard, step: usize) -> bool {
        let (prompt, output) = (heard.prompt(step - 1).line().trim(), heard.prompt(step).output);
        // A list of earlier guesses may quote the prompt, and then a number follows it.
        let is_feedback = |text: &&str| {
            let said = sentences(text, step);
            let points = self.vocabulary.play.directions.read(&Vec::from_iter(&said)).is_some();
            points && !text.trim_start().starts_with(char::is_numeric)
        };
        let is_repeated = !prompt.is_empty() && output.matches(prompt).count() > 1;
        is_repeated && output.split(prompt).take_while(is_feedback).count() > 1
    }

    /// What the program does after `step`, in a game whose first prompt ended step `first`.
    pub fn next(self, heard: &Heard, step: usize, first: Option<usize>) -> Next {
        let Some(question) = heard.question(step) else {
            return if heard.has_exited() { Next::Exits } else { Next::Dies };
        };
        let (prompt, first) = (heard.prompt(step), first.map(|at| heard.prompt(at)));
        let was_answered = || heard.answers_to(step).next().is_some();
        match question {
            _ if self.is_for_a_guess(prompt, first) => Next::AsksForAGuess,
            Question::Guess => Next::AsksForAGuess,
            Question::YesOrNo | Question::Menu => Next::AsksToPlay,
            Question::Level | Question::Name | Question::Seed => Next::Reopens,
            _ if prompt.own_sentence().is_some() && was_answered() => Next::Reopens,
            _ if self.vocabulary.play.is_sign(prompt) => Next::AsksForAGuess,
            // "Enter a lower number" is not the question about bounds that it looks like.
            _ => Next::Waits,
        }
    }

    /// Whether `prompt` is known to take guesses, whatever it seems to ask.
    fn is_for_a_guess(self, prompt: Prompt, first: Option<Prompt>) -> bool {
        let Some(words) = prompt.sentence() else { return true };
        let is_the_first = first.and_then(Prompt::sentence).is_some_and(|it| words.ends_like(it));
        // Words that also came before the first guess ask nothing new.
        let is_a_reminder = first.is_some_and(|first| words.is_among(first.sentences));
        let is_routine = is_a_reminder || !self.vocabulary.play.is_news(words);
        let is_bare_sign = self.vocabulary.play.is_sign(prompt) && is_routine;
        is_the_first || is_bare_sign || self.vocabulary.play.is_prompt(words)
    }

    /// What a `player` answers, if the last prompt is a question in passing: one that asks
    /// neither for a guess nor about playing again.
    pub fn aside(self, heard: &Heard, player: &str) -> Option<String> {
        let prompt = heard.prompt(heard.last());
        let decide = |yes| Some(prompt.decisions(yes).swap_remove(0).0);
        let confirms = prompt.line_has(Cue::Confirm) && !prompt.line_has(Cue::Quit);
        match heard.question(heard.last())? {
            _ if prompt.sentence().is_some_and(|said| self.vocabulary.play.is_prompt(said)) => None,
            Question::Name => Some(player.to_owned()),
            Question::Pause => Some(String::new()),
            Question::YesOrNo if prompt.offers_an_extra() => decide(false),
            Question::YesOrNo if confirms || prompt.line_has(Cue::Scores) => decide(true),
            Question::YesOrNo if self.offers_one_more_guess(heard) => decide(true),
            _ => None,
        }
    }

    /// Whether a "Try again? (y/n)" is part of ordinary feedback, and not an offer of a new game.
    fn offers_one_more_guess(self, heard: &Heard) -> bool {
        let (said, play) = (Vec::from_iter(heard.said(heard.last())), &self.vocabulary.play);
        let says = |cue| said.iter().copied().find(|sentence| sentence.has(cue));
        let is_usual = |question| play.survived == 0 || !play.is_news(question);
        let is_a_miss = !play.gives_directions || play.directions.read(&said).is_some();
        let ends = [Cue::Won, Cue::Lost, Cue::Reveal].into_iter().any(|cue| says(cue).is_some());
        says(Cue::Retry).is_some_and(is_usual) && is_a_miss && !ends
    }
}
