"""One end of a link between two network namespaces. What is routed to it comes out at the other
end late, out of order or not at all. It ends when its standard input closes."""

import fcntl
import heapq
import os
import random
import select
import socket
import struct
import subprocess
import sys
import time

TUNSETIFF: int = 0x400454CA
IFF_TUN_NO_PI: int = 0x1001


def open_device(address: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", b"eth0", IFF_TUN_NO_PI))
    for line in ["link set lo up", f"address add {address}/24 dev eth0", "link set eth0 up",
                 "route add default dev eth0"]:
        subprocess.run(["ip", *line.split()], check=True)
    return device


def carry(device: int, link: socket.socket, other: str, delay: float, jitter: float, loss: float) -> None:
    rng = random.Random(1)
    waiting: list[tuple[float, bytes]] = []
    while True:
        timeout = max(0.0, waiting[0][0] - time.monotonic()) if waiting else None
        ready = select.select([device, link.fileno(), 0], [], [], timeout)[0]
        if 0 in ready:
            return
        if link.fileno() in ready:
            os.write(device, link.recv(2048))
        if device in ready:
            packet = os.read(device, 2048)
            if rng.random() >= loss:
                heapq.heappush(waiting, (time.monotonic() + delay + jitter * (rng.random() - 0.5), packet))
        while waiting and waiting[0][0] <= time.monotonic():
            try:
                link.sendto(heapq.heappop(waiting)[1], socket.MSG_DONTWAIT, other)
            except OSError:
                pass  # The other end is not up yet, or is behind: the packet is lost.


def main() -> None:
    address, own, other, *figures = sys.argv[1:]
    link = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    link.bind(own)
    device = open_device(address)
    print("ready", flush=True)
    carry(device, link, other, *map(float, figures))


main()
