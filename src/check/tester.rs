//! Plays one program, game after game, and carries what it learns between them.

use std::io;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::assignment::Assignment;
use super::game::{End, Game, Turn};
use super::lexicon::Lexicon;
use super::opening::{self, Manner, PLAYER, Setup};
use super::plan::{Memory, Plan};
use super::program::Program;
use super::questions::{self, Question};
use super::scratch::Scratch;
use super::session::{Session, State};
use super::{CANCELLED, Settings, ending, words};
use crate::engine::Candidates;

/// A run that has reached a guess prompt.
pub struct Visit {
    pub session: Session,
    pub setup: Setup,
}

pub struct Tester<'a> {
    program: &'a Program,
    pub assignment: &'a Assignment,
    pub settings: Settings,
    pub scratch: Scratch,
    deadline: Instant,
    pub launches: usize,
    pub manner: Manner,
    /// A seed to type instead of the next one.
    pub chosen_seed: Option<i64>,
    /// Whether the program's wording is still unknown.
    pub is_learning: bool,
    pub lexicon: Lexicon,
    /// The attempts that the program really allows, once a loss has shown it.
    pub limit: Option<usize>,
    pub games: Vec<Game>,
    /// The transcripts of runs that went on after their game.
    pub overheard: String,
}

impl<'a> Tester<'a> {
    pub fn new(
        program: &'a Program,
        assignment: &'a Assignment,
        settings: Settings,
    ) -> io::Result<Self> {
        Ok(Self {
            program,
            assignment,
            settings,
            scratch: Scratch::new(&program.folder)?,
            deadline: Instant::now() + settings.time_allowed(),
            launches: 0,
            manner: Manner::default(),
            chosen_seed: None,
            is_learning: true,
            lexicon: Lexicon::default(),
            limit: None,
            games: Vec::new(),
            overheard: String::new(),
        })
    }

    pub fn has_time(&self) -> bool {
        Instant::now() < self.deadline && !CANCELLED.load(Ordering::Relaxed)
    }

    /// Starts the program in a fresh folder.
    pub fn launch(&mut self) -> io::Result<Session> {
        if self.launches > 0 && !self.scratch.is_fresh() {
            self.scratch = Scratch::new(&self.program.folder)?;
        }
        self.launches += 1;
        Session::start(self.program, &self.scratch, self.settings)
    }

    /// Another seed for each launch, too large to be mistaken for a secret.
    pub fn seed(&self) -> i64 {
        self.chosen_seed.unwrap_or(1000 + self.launches as i64)
    }

    /// Answers the opening questions of a new run.
    pub fn open(&self, session: &mut Session) -> Option<Setup> {
        opening::open(session, self.assignment, &self.assignment.answers, self.manner, self.seed())
    }

    /// A new run, at its first guess prompt; `None` if it fails or time is up.
    pub fn visit(&mut self) -> Option<Visit> {
        let mut session = self.has_time().then(|| self.launch())?.ok()?;
        let setup = self.open(&mut session)?;
        Some(Visit { session, setup })
    }

    /// One game in a run of its own.
    pub fn game(&mut self, plan: Plan) -> Option<Game> {
        let mut visit = self.visit()?;
        Some(self.play(&mut visit, plan))
    }

    /// Plays one game and keeps its record.
    pub fn play(&mut self, visit: &mut Visit, plan: Plan) -> Game {
        let mut game = Game::new(visit.setup.clone());
        let memory = Memory {
            limit: self.limit,
            hunch: self.hunch(),
            highest: self
                .games
                .iter()
                .filter_map(|game| game.secret().or(Some(game.candidates()?.lowest())))
                .max()
                .unwrap_or(i64::MIN),
            round: self.games.len(),
        };
        while let Some(guess) = plan.next(&game, memory).filter(|_| self.has_time()) {
            let reply = self.guess(&mut visit.session, &guess.to_string());
            let before = game.candidates();
            game.turns.push(Turn {
                guess,
                reading: self.lexicon.read(&reply),
                reply,
                was_possible: game.allows(guess),
                was_forced: before.is_some_and(|left| left.count() == 1 && left.contains(guess)),
            });
            if ending::conclude(&mut game, &visit.session.reply, self) {
                break;
            }
        }
        game.transcript = visit.session.transcript();
        self.games.push(game.clone());
        game
    }

    /// Types a guess, gets past any question that is not about playing again, and
    /// returns all that was said.
    pub fn guess(&self, session: &mut Session, guess: &str) -> String {
        session.send(guess);
        let mut said = session.reply.text.clone();
        for _ in 0..3 {
            let text = &session.reply.text;
            let prompt = words::shape(words::last_line(text));
            let answer = match Question::at_end_of(text) {
                _ if session.reply.state != State::Waiting => break,
                Some(Question::Name) => PLAYER.to_owned(),
                Some(Question::Pause) if !words::has(&prompt, "again") => String::new(),
                Some(Question::YesOrNo) if words::has(&prompt, "hint|clue|give up") => {
                    questions::yes_or_no(false, text).swap_remove(0)
                }
                Some(Question::YesOrNo) if words::has(&prompt, "save") => {
                    questions::yes_or_no(true, text).swap_remove(0)
                }
                Some(Question::YesOrNo) if self.asks_after_every_miss(text) => {
                    questions::yes_or_no(true, text).swap_remove(0)
                }
                _ => break,
            };
            session.send(&answer);
            said = said + "\n" + &session.reply.text;
        }
        said
    }

    /// Whether a "Try again? (y/n)" is part of ordinary feedback, and not an offer of a new game.
    fn asks_after_every_miss(&self, text: &str) -> bool {
        let clauses = words::clauses(text);
        let ends = |clause: &String| {
            words::says_won(clause) || words::says_lost(clause) || words::has(clause, "was")
        };
        let goes_on = |clause: &String| {
            words::has(clause, "try again|guess again|continue|another guess|another try")
        };
        let is_usual = self.is_learning || self.lexicon.read(text).news.is_empty();
        is_usual && clauses.iter().any(goes_on) && !clauses.iter().any(ends)
    }

    /// The most wrong guesses that a game on this level has gone on after.
    pub fn most_survived(&self) -> usize {
        self.games.iter().map(Game::survived).max().unwrap_or(0)
    }

    /// What the last few games agree on. A secret that is fixed, or comes from the
    /// clock, can then be found even with few attempts.
    fn hunch(&self) -> Option<Candidates> {
        let mut latest = self.games.iter().rev().map(|game| match game.secret() {
            Some(secret) => {
                Candidates::from(game.setup.range).between(secret.into(), secret.into())
            }
            None => game.candidates().filter(|_| game.end != End::Conflict),
        });
        let (mut shared, mut games) = (latest.next()??, 1);
        for left in latest.take(12).map_while(|left| left) {
            match shared.within(left) {
                Some(both) => (shared, games) = (both, games + 1),
                None => break,
            }
        }
        (games >= 3).then_some(shared)
    }
}
