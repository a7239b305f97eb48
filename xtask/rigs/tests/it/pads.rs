use std::fs::File;
use std::io::Read;
use std::process::Command;

use bluetick_rigs::{PadAxis, PadButton, Pads, Process, child};

#[test]
#[ignore = "needs umockdev"]
fn a_program_reads_a_pad() {
    let mut command = child(|| {
        let mut device = File::open("/dev/input/event21").unwrap();
        println!("open");
        let mut event = [0; 24];
        while device.read_exact(&mut event).is_ok() {
            let code = u16::from_le_bytes([event[18], event[19]]);
            let value = i32::from_le_bytes(event[20..].try_into().unwrap());
            println!("{} {code} {value}.", event[16]);
        }
    });
    let mut pads = Pads::start();
    pads.plug(1);
    let mut reader = Process::spawn(pads.apply(&mut command));
    reader.wait_for_line("open");
    pads.press(1, PadButton::South);
    reader.wait_for_line("1 304 1.");
    pads.release(1, PadButton::South);
    reader.wait_for_line("1 304 0.");
    pads.set_axis(1, PadAxis::LeftY, 1.0);
    reader.wait_for_line("3 1 32767.");
    pads.set_axis(1, PadAxis::RightTrigger, 1.0);
    reader.wait_for_line("3 5 255.");
}

#[test]
#[ignore = "needs umockdev"]
fn rumble_is_read_back() {
    const UPLOAD_EFFECT: &str = "import fcntl, struct
fcntl.ioctl(open('/dev/input/event20'), 0x40304580, struct.pack('<16x2H28x', 500, 7))";
    let mut pads = Pads::start();
    pads.plug(0);
    Process::spawn(pads.apply(Command::new("/usr/bin/python3").args(["-c", UPLOAD_EFFECT])))
        .succeed();
    assert_eq!((pads.rumbles(0), pads.rumbles(1)), (vec![(500, 7)], vec![]));
}
