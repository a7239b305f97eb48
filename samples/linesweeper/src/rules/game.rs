use super::falling::Falling;
use super::repeat::AutoRepeat;
use super::{Bag, Board, Buttons, COLUMNS, HIDDEN_ROWS, Happening, Kind, Piece, Score, Turn};
use serde::Serialize;

/// Ticks that full lines stay on the board, between one piece and the next.
pub const SWEEP_TICKS: u32 = 20;

/// One game, from the first piece to the last.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Match {
    /// The blocks at rest.
    pub board: Board,
    /// The pieces to come.
    pub bag: Bag,
    /// The piece that was put aside.
    pub held: Option<Kind>,
    /// Whether the hold has yet to be used on this turn.
    pub can_hold: bool,
    /// The points, lines and level.
    pub score: Score,
    /// How long it has been played.
    pub ticks: u32,
    phase: Phase,
    repeat: AutoRepeat,
    /// A turn or a hold that is pressed during a sweep waits here for the next piece.
    next_turn: Option<Turn>,
    next_hold: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
enum Phase {
    Falling(Falling),
    Sweeping(u32),
    Over,
}

impl Match {
    /// An empty well, with the first piece on its way.
    pub fn new(seed: u64, level: u32) -> Self {
        let mut game = Self {
            board: Board::default(),
            bag: Bag::new(seed),
            held: None,
            can_hold: true,
            score: Score::new(level),
            ticks: 0,
            phase: Phase::Over,
            repeat: AutoRepeat::default(),
            next_turn: None,
            next_hold: false,
        };
        game.deal(None);
        game
    }

    /// The same match from a position that was set up, as for a puzzle.
    pub fn with_position(self, board: Board, piece: Piece) -> Self {
        Self { board, phase: Phase::Falling(Falling::new(piece)), ..self }
    }

    /// Takes the match on by one tick, and says what happened, in order.
    pub fn step(&mut self, buttons: Buttons) -> Vec<Happening> {
        let mut news = Vec::new();
        if self.is_over() {
            return news;
        }
        self.ticks += 1;
        // This runs between pieces too, so a key that is held has the next one moving at once.
        let shift = self.repeat.step(buttons.left, buttons.right);
        self.next_hold |= buttons.hold;
        match (buttons.turn_left, buttons.turn_right) {
            (true, false) => self.next_turn = Some(Turn::Left),
            (false, true) => self.next_turn = Some(Turn::Right),
            _ => {}
        }

        match &mut self.phase {
            Phase::Sweeping(ticks) if *ticks + 1 < SWEEP_TICKS => *ticks += 1,
            Phase::Sweeping(_) => {
                self.board.sweep();
                self.deal(None);
            }
            _ => {
                self.hold(&mut news);
                self.steer(shift, buttons, &mut news);
            }
        }
        news.extend(self.is_over().then_some(Happening::ToppedOut));
        news
    }

    /// The piece in play. There is none during a sweep or after the end.
    pub fn piece(&self) -> Option<Piece> {
        self.falling().map(|falling| falling.piece)
    }

    /// Ticks of the piece's lock delay that have passed.
    pub fn rested(&self) -> u32 {
        self.falling().map_or(0, |falling| falling.rested)
    }

    /// Ticks since lines were filled, if they are still being swept.
    pub fn sweeping(&self) -> Option<u32> {
        if let Phase::Sweeping(ticks) = self.phase { Some(ticks) } else { None }
    }

    /// Whether the stack has reached the top.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    fn falling(&self) -> Option<&Falling> {
        if let Phase::Falling(falling) = &self.phase { Some(falling) } else { None }
    }

    /// Brings on this piece, or else the bag's next. With no room for it, the match is over.
    fn deal(&mut self, kind: Option<Kind>) {
        let mut falling = Falling::new(Piece::new(kind.unwrap_or_else(|| self.bag.deal())));
        let fits = self.board.fits(falling.piece);
        falling.descend(&self.board, 1);
        self.phase = if fits { Phase::Falling(falling) } else { Phase::Over };
    }

    fn hold(&mut self, news: &mut Vec<Happening>) {
        if std::mem::take(&mut self.next_hold)
            && self.can_hold
            && let Some(piece) = self.piece()
        {
            let was_held = self.held.replace(piece.kind);
            self.deal(was_held);
            self.can_hold = false;
            news.push(Happening::Held);
        }
    }

    fn steer(&mut self, shift: i32, buttons: Buttons, news: &mut Vec<Happening>) {
        let Phase::Falling(falling) = &mut self.phase else { return };
        if shift != 0 && falling.shift(&self.board, shift) {
            news.push(Happening::Shifted);
        }
        if self.next_turn.take().is_some_and(|turn| falling.turn(&self.board, turn)) {
            news.push(Happening::Turned);
        }
        if buttons.hard_drop {
            let rows = falling.descend(&self.board, u32::MAX);
            self.score.add(2 * rows);
            news.push(Happening::Dropped(falling.piece, rows));
        } else {
            let rows = falling.fall(&self.board, self.score.level(), buttons.soft_drop);
            self.score.add(if buttons.soft_drop { rows } else { 0 });
        }
        if buttons.hard_drop || falling.rested >= super::LOCK_DELAY {
            let falling = falling.clone();
            self.lock(&falling, news);
        }
    }

    fn lock(&mut self, falling: &Falling, news: &mut Vec<Happening>) {
        let (piece, spin, level) = (falling.piece, falling.spin(&self.board), self.score.level());
        piece.cells().into_iter().for_each(|cell| self.board.fill(cell, piece.kind));
        self.can_hold = true;
        news.push(Happening::Locked(piece));

        let lines = self.board.full_rows().count();
        let clean_sweep = self.board.blocks().count() == lines * COLUMNS as usize;
        if let Some(clear) = self.score.count(lines as u32, spin, clean_sweep) {
            news.push(Happening::Scored(clear));
        }
        if self.score.level() > level {
            news.push(Happening::LevelUp(self.score.level()));
        }

        if lines > 0 {
            self.phase = Phase::Sweeping(0);
        } else if piece.cells().iter().all(|&(_, y)| y < HIDDEN_ROWS) {
            self.phase = Phase::Over;
        } else {
            self.deal(None);
        }
    }
}
