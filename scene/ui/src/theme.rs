use crate::sounds;
use bluetick_audio::Playback;
use bluetick_render::{Color, Font, NineSlice, Paint, Rect, Rectangle};

/// How a panel or a widget's background looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Skin {
    /// A fill, and a border.
    Flat(Color, Color),
    /// A picture.
    Sliced(NineSlice),
}

/// The look and the sounds of every menu. Set it as game-wide data.
///
/// ```
/// # use bluetick_scene::prelude::*;
/// let mut theme = bluetick_ui::Theme::pixel_art();
/// theme.accent = Color::CYAN;
/// # let mut ctx = Step::default();
/// ctx.set_data(theme);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// The screen's height in the units of the other lengths. Menus are scaled to match.
    pub screen_height: f32,
    /// Whether corners are cut square, and a unit is a whole number of the window's pixels.
    pub is_pixel_art: bool,
    /// For all but titles.
    pub font: Font,
    /// Its size.
    pub font_size: f32,
    /// For titles.
    pub title_font: Font,
    /// Its size.
    pub title_size: f32,
    /// The least width of a menu's contents.
    pub width: f32,
    /// The height of a widget.
    pub row_height: f32,
    /// Between widgets.
    pub gap: f32,
    /// Inside a panel, and round the screen.
    pub padding: f32,
    /// Of a flat skin's corners.
    pub radius: f32,
    /// Of a flat skin's border.
    pub border_width: f32,
    /// Of text.
    pub text: Color,
    /// Of titles, values, and the text that has the focus.
    pub accent: Color,
    /// Of the tracks of sliders and the insides of fields.
    pub track: Color,
    /// Over the screen, under a menu.
    pub backdrop: Color,
    /// Under a menu.
    pub panel: Skin,
    /// Under a widget.
    pub widget: Skin,
    /// Under the widget that has the focus.
    pub focused: Skin,
    /// As the focus moves or a value changes.
    pub move_sound: Option<Playback>,
    /// As a widget is worked.
    pub confirm_sound: Option<Playback>,
    /// On going back.
    pub cancel_sound: Option<Playback>,
}

impl Default for Theme {
    fn default() -> Self {
        Self::new()
    }
}

impl Theme {
    /// Gold on deep blue, with rounded corners.
    pub const fn new() -> Self {
        const GOLD: Color = Color::hex(0xffcf6b);
        Self {
            screen_height: 600.0,
            is_pixel_art: false,
            font: Font::DEFAULT,
            font_size: 18.0,
            title_font: Font::DEFAULT,
            title_size: 32.0,
            width: 300.0,
            row_height: 40.0,
            gap: 6.0,
            padding: 22.0,
            radius: 9.0,
            border_width: 2.0,
            text: Color::hex(0xe6e8f5),
            accent: GOLD,
            track: Color::hex(0x0f1120),
            backdrop: Color::hex(0x05060f).with_alpha(0.55),
            panel: Skin::Flat(Color::hex(0x1a1d33), Color::hex(0x343a60)),
            widget: Skin::Flat(Color::hex(0x272b4a), Color::TRANSPARENT),
            focused: Skin::Flat(Color::hex(0x363c66), GOLD),
            move_sound: Some(Playback::new(sounds::MOVE)),
            confirm_sound: Some(Playback::new(sounds::CONFIRM)),
            cancel_sound: Some(Playback::new(sounds::CANCEL)),
        }
    }

    /// In blocks, on a screen 240 pixels tall. Give it the game's own pixel font.
    pub const fn pixel_art() -> Self {
        Self {
            screen_height: 240.0,
            is_pixel_art: true,
            font_size: 8.0,
            title_size: 16.0,
            width: 120.0,
            row_height: 16.0,
            gap: 2.0,
            padding: 8.0,
            radius: 1.0,
            border_width: 1.0,
            panel: Skin::Flat(Color::hex(0x1a1d33), Color::hex(0xe6e8f5)),
            widget: Skin::Flat(Color::hex(0x272b4a), Color::hex(0x3c4270)),
            ..Self::new()
        }
    }

    /// Between a widget's edge and its text.
    pub(crate) fn inset(&self) -> f32 {
        (self.row_height * 0.375).round()
    }

    /// Of a slider, a choice or a field.
    pub(crate) fn control_width(&self) -> f32 {
        (self.width * 0.6).round()
    }

    pub(crate) fn paint(&self, canvas: &mut impl Paint, skin: Skin, area: Rect) {
        match skin {
            Skin::Sliced(picture) => canvas.draw(picture.over(area)),
            Skin::Flat(fill, border) if self.is_pixel_art => {
                self.fill(canvas, area, if border.a() > 0 { border } else { fill }, 0.0);
                canvas.rect(area.grown(-self.border_width), fill);
            }
            Skin::Flat(fill, border) => {
                self.fill(canvas, area, fill, self.radius);
                canvas.draw(
                    Rectangle::new(area)
                        .rounded(self.radius)
                        .outline(self.border_width)
                        .color(border),
                );
            }
        }
    }

    /// In pixel art, each corner only lacks a block.
    pub(crate) fn fill(&self, canvas: &mut impl Paint, area: Rect, color: Color, radius: f32) {
        if !self.is_pixel_art {
            return canvas.draw(Rectangle::new(area).rounded(radius).color(color));
        }
        for cut in glam::Vec2::AXES.map(|axis| axis * self.radius) {
            canvas.rect(
                Rect::from_corners(area.min().round() + cut, area.max().round() - cut),
                color,
            );
        }
    }
}
