// Works out a particle from the cells that gpu/batch/particles.rs wrote. It follows shader.wgsl.

const GROUP = 8u;
const DISC = 0u;
const SQUARE = 1u;
const GLOW = 2u;
const SHARP_PICTURE = 3u;
// Where a style's keys begin. Each has a speed, a size, a spin and a colour.
const KEYS = 10u;
// The steps in which a curve is summed over a particle's age.
const STEPS = 6;

var<private> random_state: u32;

fn scramble(value: u32) -> u32 {
    let first = (value ^ (value >> 16u)) * 0x7feb352du;
    let second = (first ^ (first >> 15u)) * 0x846ca68bu;
    return second ^ (second >> 16u);
}

fn between(range: vec2f) -> f32 {
    random_state += 0x9e3779b9u;
    return mix(range.x, range.y, f32(scramble(random_state) >> 8u) / 16777216.0);
}

// The keys on either side of a moment, and how far it is from one to the other.
struct Keys {
    early: vec4<u32>,
    late: vec4<u32>,
    part: f32,
}

fn keys_at(style: u32, count: u32, moment: f32) -> Keys {
    let place = saturate(moment) * f32(count - 1u);
    let early = u32(place);
    return Keys(words(style + KEYS + early), words(style + KEYS + min(early + 1u, count - 1u)), place - f32(early));
}

fn curve(style: u32, counts: vec4<u32>, column: u32, moment: f32) -> f32 {
    let keys = keys_at(style, counts[column], moment);
    return mix(bitcast<f32>(keys.early[column]), bitcast<f32>(keys.late[column]), keys.part);
}

// How far a speed of 1 goes in a time, against drag.
fn coasted(drag: f32, time: f32) -> f32 {
    let lost = drag * time;
    return select(time * (1.0 - lost * (0.5 - lost / 6.0)), (1.0 - exp(-lost)) / max(drag, 1e-9), lost > 0.05);
}

fn summed(style: u32, counts: vec4<u32>, column: u32, drag: f32, age: f32, life: f32) -> f32 {
    let steps = select(STEPS, 1, counts[column] == 1u);
    let stride = age / f32(steps);
    var total = 0.0;
    for (var index = 0; index < steps; index++) {
        let start = f32(index) * stride;
        total += curve(style, counts, column, (start + 0.5 * stride) / life) * exp(-drag * start);
    }
    return total * coasted(drag, stride);
}

fn turned(vector: vec2f, way: vec2f) -> vec2f {
    return vector.x * way + vector.y * vec2(-way.y, way.x);
}

fn towards(angle: f32) -> vec2f {
    return vec2(cos(angle), sin(angle));
}

struct Particle {
    @builtin(position) clip: vec4f,
    // A texel, or from -1 to 1 across a shape.
    @location(0) place: vec2f,
    @location(1) tint: vec4f,
    @location(2) uv_bounds: vec4f,
    // The look, and half of the width in pixels.
    @location(3) more: vec2f,
}

@vertex
fn material_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32) -> Particle {
    let number = block * BLOCK + vertex / 4u;
    let cell = batch.first + number / GROUP;
    let quad = words(min(cell, batch.end - 1u));
    let index = quad.x + number % GROUP;
    let style = quad.w;
    let path = floats(quad.z);
    let timing = floats(quad.z + 1u);
    random_state = scramble(scramble(words(quad.z + 1u).w) + index);

    let life_and_speed = floats(style);
    let direction_and_size = floats(style + 1u);
    let rotation_and_spin = floats(style + 2u);
    let forces = floats(style + 3u);
    let area = floats(style + 4u);
    let texels = floats(style + 5u);
    let packed = words(style + 6u);
    let axes = floats(style + 7u);
    let origin = floats(style + 8u);
    let counts = words(style + 9u);

    let birth = (f32(index) + between(vec2(0.0, 1.0))) / f32(quad.y);
    let age = timing.y - birth * timing.z;
    let life = between(life_and_speed.xy);
    let is_alive = cell < batch.end && index < quad.y && age >= 0.0 && age < life;
    let moment = age / life;

    let facing = towards(timing.x);
    let scatter = sqrt(between(vec2(0.0, 1.0))) * origin.z * towards(between(vec2(0.0, 6.2831853)));
    let start = mix(path.xy, path.zw, birth) + turned(vec2(between(area.xz), between(area.yw)) + scatter, facing);
    let velocity = between(life_and_speed.zw) * towards(timing.x + between(direction_and_size.xy));
    let drag = forces.z;
    let fallen = select(age * age * (0.5 - drag * age / 6.0), (age - coasted(drag, age)) / max(drag, 1e-9), drag * age > 0.05);
    let here = start + velocity * summed(style, counts, 0u, drag, age, life) + forces.xy * fallen;

    let size = between(direction_and_size.zw) * curve(style, counts, 1u, moment);
    var way = towards(between(rotation_and_spin.xy) + between(rotation_and_spin.zw) * summed(style, counts, 2u, 0.0, age, life));
    var sides = vec2(1.0, forces.w);
    if origin.w != 0.0 {
        let heading = velocity * curve(style, counts, 0u, moment) * exp(-drag * age) + forces.xy * coasted(drag, age);
        way = turned(way, normalize(heading + velocity * 1e-4 + vec2(1e-6, 0.0)));
        sides.x = origin.w;
    }

    let unit = vec2(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let own = here + turned((unit - 0.5) * sides * size, way);
    let clip = to_clip(to_pixel(axes.xy * own.x + axes.zw * own.y + origin.xy));
    let keys = keys_at(style, counts.w, moment);
    let color = mix(unpacked(packed.x), unpacked(packed.y), between(vec2(0.0, 1.0))) * mix(unpacked(keys.early.w), unpacked(keys.late.w), keys.part);
    let place = select(unit * 2.0 - 1.0, mix(texels.xy, texels.zw, unit), packed.z >= SHARP_PICTURE);
    let half_width = 0.5 * abs(size) * length(batch.axes.xy) * length(axes.xy);
    return Particle(select(vec4(2.0, 2.0, 0.0, 1.0), clip, is_alive), place, tint_of(color, packed.w), uv_bounds(texels), vec2(f32(packed.z), half_width));
}

@fragment
fn material_pixel(in: Particle) -> @location(0) vec4f {
    let look = whole(in.more.x);
    if look >= SHARP_PICTURE {
        return picture(Any(in.clip, in.place, in.tint, in.uv_bounds, vec4(0.0, 0.0, f32(look - SHARP_PICTURE), 1.0))) * in.tint;
    }
    let inside = saturate(1.0 - dot(in.place, in.place));
    let disc = select(saturate((1.0 - length(in.place)) * max(in.more.y, 1.5)), f32(inside > 0.0), batch.hardness > 0.0);
    return select(select(disc, 1.0, look == SQUARE), inside * inside, look == GLOW) * in.tint;
}
