"""Virtual gamepads, driven line by line from standard input.

Prints the folder that a program needs as UMOCKDEV_DIR, then "done" after each command:
    plug N [VENDOR PRODUCT] | unplug N | key N CODE 0/1 | abs N CODE VALUE
N is a pad's number and CODE an evdev code. A change of rumble prints "rumble N STRONG WEAK".
"""
import os, struct, sys, time
import gi
gi.require_version("UMockdev", "1.0")
from gi.repository import UMockdev

KEYS = [0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13A, 0x13B, 0x13C, 0x13D, 0x13E]
STICK, TRIGGER, HAT = (-32768, 32767, 16, 128), (0, 255, 0, 0), (-1, 1, 0, 0)
AXES = {0: STICK, 1: STICK, 2: TRIGGER, 3: STICK, 4: STICK, 5: TRIGGER, 16: HAT, 17: HAT}
EFFECTS = [0x50, 0x58, 0x59, 0x5A, 0x60]


def say(*words):
    # One write a line, because ioctls are answered on another thread.
    os.write(1, (" ".join(map(str, words)) + "\n").encode())


def bits(codes):
    return sum(1 << code for code in codes).to_bytes(96, "little")


ANSWERS = {  # by ioctl number
    0x06: b"Test Pad",  # EVIOCGNAME
    0x18: b"",  # EVIOCGKEY
    0x21: bits(KEYS), 0x23: bits(AXES), 0x35: bits(EFFECTS),  # EVIOCGBIT
    **{0x40 + axis: struct.pack("<6i", 0, *span, 0) for axis, span in AXES.items()},
}


class Pad(UMockdev.IoctlBase):
    motors = (0, 0)

    def do_handle_ioctl(self, client):
        number, size = client.get_request() & 0xFF, client.get_request() >> 16 & 0x3FFF
        answers = {0x02: struct.pack("<4H", 3, *self.model, 0x0110), **ANSWERS}  # EVIOCGID
        if number in answers:
            client.get_arg().resolve(0, size).update(0, answers[number].ljust(size, b"\0")[:size])
        elif number == 0x80:  # EVIOCSFF
            effect = client.get_arg().resolve(0, size)
            motors = struct.unpack_from("<2H", bytes(effect.retrieve()), 16)
            if motors != self.motors:
                self.motors = motors
                say("rumble", self.index, *motors)
            effect.update(2, b"\0\0")
        elif number != 0x81:  # EVIOCRMFF
            return False
        client.complete(0, 0)
        return True


bed, pads = UMockdev.Testbed.new(), {}
say(bed.get_root_dir())
for line in sys.stdin:
    verb, *args = line.split()
    n, *values = map(int, args)
    name = f"event{20 + n}"
    node, path = f"/dev/input/{name}", f"/devices/virtual/input/input{20 + n}/{name}"
    if verb == "plug" and n not in pads:
        pads[n] = Pad()
        pads[n].index, pads[n].model = n, values or (0x045E, 0x028E)
        bed.attach_ioctl(node, pads[n])
        bed.add_from_string(f"P: {path}\nN: input/{name}\nE: DEVNAME={node}\n"
                            "E: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\n")
    elif verb in ("plug", "unplug"):
        # The node stays: umockdev 0.17 aborts if a removed one is made again.
        bed.uevent("/sys" + path, "add" if verb == "plug" else "remove")
    else:
        now = divmod(time.time_ns() // 1000, 10**6)
        report = [({"key": 1, "abs": 3}[verb], *values), (0, 0, 0)]
        os.write(bed.get_dev_fd(node), b"".join(struct.pack("<qqHHi", *now, *e) for e in report))
    say("done")
