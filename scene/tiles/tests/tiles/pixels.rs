//! Maps on a real backend.

use crate::support::*;
use bluetick_render::{DrawList, Renderer, Screen};

/// A sheet of white tiles, with red all round each: a margin of 1 and a spacing of 2.
fn white_level(rig: &mut Rig) -> Level {
    let is_inside = |at: u32| (1..17).contains(&(at % 18));
    let pixel = |x, y| if is_inside(x) && is_inside(y) { Color::WHITE } else { Color::RED };
    Image::from_fn(36, 36, pixel).save_png(rig.folder.path().join("gaps.png")).unwrap();
    let cells: Vec<_> =
        (0..400_u32).map(|it| ((it % 8) << 29 | (it / 3 % 4 + 1)).to_string()).collect();
    let map = format!(
        "<map width='20' height='20' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16' margin='1' spacing='2'>
        <image source='gaps.png'/></tileset>
        <layer width='20' height='20'><data encoding='csv'>{}</data></layer></map>",
        cells.join(",")
    );
    rig.load("white.tmx", map).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn tiles_leave_no_seam_and_show_nothing_of_their_neighbours() {
    let (mut renderer, mut list) = (Renderer::offscreen().unwrap(), DrawList::new());
    for (filter, zoom) in
        [Filter::Nearest, Filter::Linear].map(|it| [(it, 1.5), (it, 0.73)]).concat()
    {
        let mut rig = Rig::new();
        rig.step.set_screen(Screen::new(96, 64));
        rig.step.assets_mut().set_default_filter(filter);
        let level = white_level(&mut rig);
        rig.place(level.tiles(), Vec2::ZERO);
        for k in 0..64 {
            let shift = vec2(k as f32, (k * 5 % 64) as f32) / 64.0 / zoom;
            *rig.scene.camera_mut(0) = Camera::at(160.0 + shift).with_zoom(zoom);
            rig.tick();
            list.begin(rig.step.screen());
            rig.scene.draw(&mut Frame::new(&mut list, &rig.step, 1.0));
            let image = renderer.screenshot(&list, rig.step.assets()).unwrap();
            let wrong = image.as_bytes().iter().filter(|&&byte| byte != 255).count();
            assert_eq!(wrong, 0, "{filter:?} at zoom {zoom}, shifted by {k}/64");
        }
    }
}
