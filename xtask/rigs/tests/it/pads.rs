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

#[test]
#[ignore = "needs umockdev"]
fn udev_hears_each_plug_and_unplug() {
    const MONITOR: &str = "import ctypes as c, select
u = c.CDLL('libudev.so.1')
def call(name, *args, gives=c.c_void_p):
    function = getattr(u, 'udev_' + name)
    function.restype = gives
    return gives(function(*args))
monitor = call('monitor_new_from_netlink', call('new'), b'udev')
call('monitor_enable_receiving', monitor)
print('listening')
while select.select([call('monitor_get_fd', monitor, gives=c.c_int).value], [], []):
    device = call('monitor_receive_device', monitor)
    print(*(call('device_get_' + n, device, gives=c.c_char_p).value for n in ['action', 'sysname']))";
    let mut pads = Pads::start();
    let mut python = Command::new("/usr/bin/python3");
    let mut udev = Process::spawn(pads.apply(python.args(["-u", "-c", MONITOR])));
    udev.wait_for_line("listening");
    for _ in 0..2 {
        pads.plug(2);
        udev.wait_for_line("b'add' b'event22'");
        pads.unplug(2);
        udev.wait_for_line("b'remove' b'event22'");
    }
}
