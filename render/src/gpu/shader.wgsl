// Every quad is pulled from the table, where quad.rs put it. Colours are premultiplied sRGB, and are
// blended without conversion.

const NEAREST = 0u;
const SHARPENED = 2u;
const ROUNDED_BOX = 3u;
const POLYGON = 4u;
const TRIANGLE = 5u;
const PATH = 6u;
const KIND = 7u;
// What a triangle turns out to be, unless it is a picture.
const PLAIN = 8u;
const WRAPPED = 9u;
const CLAMPED = vec2(2u, 4u);
const ADDITIVE = 8u;
const IN_PIXELS = 16u;
const MATERIAL_SHIFT = 5u;

const FRINGE = 0.5;
const TABLE_WIDTH = 2048u;
const BLOCK = 128u;

struct Batch {
    // World units to pixels.
    axes: vec4<f32>,
    shift: vec2<f32>,
    // Pixels to clip space.
    scale: vec2<f32>,
    // The cell of the first quad, and the one after the last.
    first: u32,
    end: u32,
    // 1 if shapes are not smoothed, and otherwise 0.
    hardness: f32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> batch: Batch;
@group(0) @binding(1) var table: texture_2d<u32>;
@group(1) @binding(0) var page: texture_2d<f32>;
@group(1) @binding(1) var linear_sampler: sampler;

fn words(cell: u32) -> vec4<u32> {
    return textureLoad(table, vec2(cell % TABLE_WIDTH, cell / TABLE_WIDTH), 0);
}

fn floats(cell: u32) -> vec4<f32> {
    return bitcast<vec4<f32>>(words(cell));
}

struct Corner {
    clip: vec4<f32>,
    // (0, 0) at the first corner and (1, 1) at the last.
    unit: vec2<f32>,
    tint: vec4<f32>,
    detail: vec4<f32>,
    style: u32,
    kind: u32,
    extra: u32,
    flags: u32,
    // From the quad's position.
    offset: vec2<f32>,
    world: vec2<f32>,
    // In straight alpha.
    color: vec4<f32>,
}

fn to_pixel(world: vec2<f32>) -> vec2<f32> {
    return batch.axes.xy * world.x + batch.axes.zw * world.y + batch.shift;
}

fn to_clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel.x * batch.scale.x - 1.0, 1.0 - pixel.y * batch.scale.y, 0.0, 1.0);
}

fn unpacked(color: u32) -> vec4<f32> {
    return vec4<f32>((vec4(color) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}

// Premultiplied colour with no alpha adds, so both kinds of blending share a draw.
fn tint_of(color: vec4<f32>, flags: u32) -> vec4<f32> {
    return vec4(color.rgb * color.a, select(color.a, 0.0, (flags & ADDITIVE) != 0u));
}

fn corner(vertex: u32, block: u32) -> Corner {
    let cell = batch.first + block * BLOCK + vertex / 4u;
    let quad = words(min(cell, batch.end - 1u));
    let sides = floats(quad.w);
    let head = words(quad.w + 1u);

    // The spare quads of the last block shrink to a point.
    let unit = select(vec2(0.0), vec2(f32(vertex & 1u), f32((vertex >> 1u) & 1u)), cell < batch.end);
    let offset = bitcast<vec2<f32>>(head.xy) + sides.xy * unit.x + sides.zw * unit.y;
    let in_pixels = (head.z & IN_PIXELS) != 0u;
    let world = bitcast<vec2<f32>>(quad.xy) + select(offset, vec2(0.0), in_pixels);
    let clip = to_clip(to_pixel(world) + select(vec2(0.0), offset, in_pixels));
    let color = unpacked(quad.z);
    return Corner(clip, unit, tint_of(color, head.z), floats(quad.w + 2u), quad.w, head.z & KIND, head.w, head.z, offset, world, color);
}

// A triangle is a quad whose last two corners are one. Its `unit` is its uv.
fn with_triangles(quad: Corner) -> Corner {
    if quad.kind != TRIANGLE {
        return quad;
    }
    let own = words(quad.style + 3u + select(u32(quad.unit.x), 2u, quad.unit.y > 0.0) * 2u);
    let rest = words(quad.style + 4u + select(u32(quad.unit.x), 2u, quad.unit.y > 0.0) * 2u);
    var at = quad;
    at.offset = bitcast<vec2<f32>>(own.xy);
    at.world += at.offset;
    at.clip = to_clip(to_pixel(at.world));
    at.unit = bitcast<vec2<f32>>(own.zw);
    at.color *= unpacked(rest.x);
    at.tint = tint_of(at.color, at.flags);
    at.kind = at.extra;
    return at;
}

// In texels, the middles of the outermost ones: reading no further keeps a sheet's other cells out.
fn uv_bounds(source: vec4<f32>) -> vec4<f32> {
    return vec4(floor(min(source.xy, source.zw)) + 0.5, ceil(max(source.xy, source.zw)) - 0.5);
}

// A pixel whose middle falls exactly between two texels must not pick one by rounding error.
const TIE_BREAK = 1.0 / 512.0;

// Nothing is marked flat, though all but the place is the same at each corner: Mesa's software
// rasteriser draws a quad as one rectangle only if no input is, and otherwise as two triangles.
struct Sprite {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) tint: vec4<f32>,
    @location(2) uv_bounds: vec4<f32>,
}

@vertex
fn sprite_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32) -> Sprite {
    let at = corner(vertex, block);
    return Sprite(at.clip, mix(at.detail.xy, at.detail.zw, at.unit) + TIE_BREAK, at.tint, uv_bounds(at.detail));
}

@fragment
fn nearest(in: Sprite) -> @location(0) vec4<f32> {
    return textureLoad(page, vec2<i32>(clamp(in.texel, in.uv_bounds.xy, in.uv_bounds.zw)), 0) * in.tint;
}

struct Any {
    @builtin(position) clip: vec4<f32>,
    // A picture's texel, or pixels from a shape's origin.
    @location(0) place: vec2<f32>,
    @location(1) tint: vec4<f32>,
    // A picture's UV bounds, a rounded box's half size and radii, or a polygon's row, column and
    // edge count.
    @location(2) detail: vec4<f32>,
    // The outline's width along each axis, the kind, and a glyph's sharpening.
    @location(3) more: vec4<f32>,
}

// Hard edges are moved by this many pixels, so that none runs through the middle of one.
const NUDGE = vec2(0.0137, -0.0211);

fn for_any_kind(at: Corner) -> Any {
    var out = Any(at.clip, mix(at.detail.xy, at.detail.zw, at.unit), at.tint, uv_bounds(at.detail), vec4(0.0, 0.0, f32(at.kind), 1.0));
    if at.kind >= ROUNDED_BOX && at.kind <= PATH {
        out.clip += vec4(NUDGE * batch.scale * batch.hardness, 0.0, 0.0);
        out.more = vec4(floats(at.style + 3u).xy, out.more.zw);
        let edges = at.style + 4u;
        out.detail = vec4(f32(edges / TABLE_WIDTH), f32(edges % TABLE_WIDTH), f32(at.extra), 0.0);
    }
    if at.kind == ROUNDED_BOX {
        out.place = (at.unit * 2.0 - 1.0) * (at.detail.xy + FRINGE);
        out.detail = at.detail;
    }
    if at.kind == SHARPENED {
        out.more.w = bitcast<f32>(at.extra);
    }
    return out;
}

@vertex
fn any_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32) -> Any {
    return for_any_kind(corner(vertex, block));
}

@vertex
fn polygon_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32) -> Any {
    return for_any_kind(with_triangles(corner(vertex, block)));
}

// Interpolation can leave a whole number a hair short.
fn whole(number: f32) -> u32 {
    return u32(number + 0.5);
}

fn picture(in: Any) -> vec4<f32> {
    let texel = select(in.place, floor(in.place + TIE_BREAK) + 0.5, whole(in.more.z) == NEAREST);
    let inside = clamp(texel, in.detail.xy, in.detail.zw);
    return textureSampleLevel(page, linear_sampler, inside / vec2<f32>(textureDimensions(page)), 0.0);
}

@fragment
fn textured(in: Any) -> @location(0) vec4<f32> {
    return picture(in) * in.tint;
}

fn hardened(cover: f32) -> f32 {
    return select(saturate(cover), step(0.5, cover), batch.hardness > 0.0);
}

// The share of a pixel that a box with elliptical corners covers.
fn box_cover(place: vec2<f32>, half_size: vec2<f32>, radii: vec2<f32>) -> f32 {
    let sides = min(half_size - abs(place) + 0.5, 2.0 * half_size);
    let past = abs(place) - half_size + radii;
    let inverse = 1.0 / max(radii, vec2(1e-3));
    let arc = max(past, vec2(1e-3)) * inverse;
    let reach = length(arc);
    let distance = (reach - 1.0) * reach / length(arc * inverse);
    let in_corner = min(past.x, past.y) > 0.0 && min(radii.x, radii.y) > 1e-3;
    return min(hardened(sides.x) * hardened(sides.y), select(1.0, hardened(0.5 - distance), in_corner));
}

fn picture_or_rounded_box(in: Any) -> vec4<f32> {
    if whole(in.more.z) == ROUNDED_BOX {
        let hole = max(in.detail - in.more.xyxy, vec4(0.0));
        return vec4(saturate(box_cover(in.place, in.detail.xy, in.detail.zw) - box_cover(in.place, hole.xy, hole.zw)));
    }
    return saturate((picture(in) - 0.5) * in.more.w + 0.5);
}

@fragment
fn shapes(in: Any) -> @location(0) vec4<f32> {
    return picture_or_rounded_box(in) * in.tint;
}

fn convex_cover(in: Any) -> f32 {
    let first = whole(in.detail.x) * TABLE_WIDTH + whole(in.detail.y);
    var outside = -1e30;
    for (var edge = 0u; edge < whole(in.detail.z); edge++) {
        let plane = floats(first + edge);
        outside = max(outside, dot(plane.xy, in.place) - plane.z);
    }
    return hardened(0.5 - outside) - hardened(0.5 - outside - in.more.x);
}

// The share of a pixel that is right of a segment, signed by whether that runs down. Over a whole
// polygon these add up to its winding number.
fn share_beside(ends: vec4<f32>) -> f32 {
    let heights = clamp(ends.yw, vec2(-0.5), vec2(0.5));
    let rise = ends.w - ends.y;
    let shares = 0.5 - ends.x - (heights - ends.y) * ((ends.z - ends.x) / select(rise, 1.0, rise == 0.0));
    let cut = saturate(shares);
    let areas = 0.5 * cut * cut + max(shares - 1.0, vec2(0.0));
    let is_level = abs(shares.y - shares.x) < 0.01 || cut.x == cut.y;
    return (heights.y - heights.x) * select((areas.y - areas.x) / (shares.y - shares.x), cut.x, is_level);
}

// `more` has a filled path's outline, or the width of one that is stroked.
fn path_cover(in: Any) -> f32 {
    let first = whole(in.detail.x) * TABLE_WIDTH + whole(in.detail.y);
    var nearest_squared = 1e30;
    var winding = 0.0;
    for (var segment = 0u; segment < whole(in.detail.z); segment++) {
        let ends = floats(first + segment) - in.place.xyxy;
        let along = ends.zw - ends.xy;
        let closest = ends.xy + along * saturate(-dot(ends.xy, along) / max(dot(along, along), 1e-9));
        nearest_squared = min(nearest_squared, dot(closest, closest));
        winding += share_beside(ends);
    }
    let away = sqrt(nearest_squared);
    if in.more.y > 0.0 {
        return hardened(min(0.5 + 0.5 * in.more.y - away, in.more.y));
    }
    let depth = select(-away, away, abs(winding) > 0.5);
    return saturate(hardened(abs(winding)) - select(0.0, hardened(0.5 + depth - in.more.x), in.more.x > 0.0));
}

fn wrapped_texel(texel: vec2<f32>, in: Any) -> vec4<f32> {
    let bounds = in.detail;
    let size = round(bounds.zw - bounds.xy) + 1.0;
    let inside = texel + 0.5 - floor(bounds.xy);
    let is_clamped = (vec2(whole(in.more.z) - WRAPPED) & CLAMPED) != vec2(0u);
    let place = select(inside - floor(inside / size) * size, clamp(inside, vec2(0.5), size - 0.5), is_clamped);
    return textureLoad(page, vec2<i32>(floor(bounds.xy) + place), 0);
}

// A sampler cannot wrap round a part of a page.
fn wrapped(in: Any) -> vec4<f32> {
    if ((whole(in.more.z) - WRAPPED) & 1u) == NEAREST {
        return wrapped_texel(floor(in.place + TIE_BREAK), in);
    }
    let first = floor(in.place - 0.5);
    let part = in.place - 0.5 - first;
    let top = mix(wrapped_texel(first, in), wrapped_texel(first + vec2(1.0, 0.0), in), part.x);
    return mix(top, mix(wrapped_texel(first + vec2(0.0, 1.0), in), wrapped_texel(first + 1.0, in), part.x), part.y);
}

fn untinted(in: Any) -> vec4<f32> {
    let kind = whole(in.more.z);
    if kind < POLYGON {
        return picture_or_rounded_box(in);
    } else if kind == POLYGON {
        return vec4(convex_cover(in));
    } else if kind == PATH {
        return vec4(path_cover(in));
    } else if kind == PLAIN {
        return vec4(1.0);
    }
    return wrapped(in);
}

@fragment
fn polygons(in: Any) -> @location(0) vec4<f32> {
    return untinted(in) * in.tint;
}

@vertex
fn whole_screen(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// An sRGB target encodes what it is given, so give it the finished frame decoded.
@fragment
fn encode(@builtin(position) pixel: vec4<f32>) -> @location(0) vec4<f32> {
    let srgb = textureLoad(page, vec2<i32>(pixel.xy), 0).rgb;
    return vec4(select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045)), 1.0);
}
