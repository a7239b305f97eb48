// What a material's function is called from. It follows shader.wgsl in one module.

struct Fragment {
    // What would be drawn with no material, in straight alpha.
    color: vec4f,
    uv: vec2f,
    size: vec2f,
    world: vec2f,
    pixel: vec2f,
}

struct Texture {
    // The top left in its page, and the size, which is 0 if there is no texture.
    area: vec4f,
    slot: u32,
    is_nearest: bool,
}

@group(2) @binding(0) var second_page: texture_2d<f32>;
@group(3) @binding(0) var third_page: texture_2d<f32>;

var<private> own_texture: Texture;

// A negative width says that it is not filtered.
fn texture_at(cell: u32, slot: u32) -> Texture {
    let area = floats(cell);
    return Texture(abs(area), slot, area.z < 0.0);
}

fn premultiplied(image: Texture, uv: vec2f) -> vec4f {
    let exact = image.area.xy + uv * image.area.zw;
    let bounds = uv_bounds(vec4(image.area.xy, image.area.xy + image.area.zw));
    let texel = clamp(select(exact, floor(exact + TIE_BREAK) + 0.5, image.is_nearest), bounds.xy, bounds.zw);
    if image.area.z == 0.0 {
        return vec4(f32(image.slot == 0u));
    } else if image.slot == 1u {
        return textureSampleLevel(second_page, linear_sampler, texel / vec2f(textureDimensions(second_page)), 0.0);
    } else if image.slot == 2u {
        return textureSampleLevel(third_page, linear_sampler, texel / vec2f(textureDimensions(third_page)), 0.0);
    }
    return textureSampleLevel(page, linear_sampler, texel / vec2f(textureDimensions(page)), 0.0);
}

fn straight(color: vec4f) -> vec4f {
    return vec4(color.rgb / max(color.a, 1e-5), color.a);
}

fn sample(image: Texture, uv: vec2f) -> vec4f {
    return straight(premultiplied(image, uv));
}

fn source(uv: vec2f) -> vec4f {
    return sample(own_texture, uv);
}

fn texture_size(image: Texture) -> vec2f {
    return image.area.zw;
}

struct Shaded {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) color: vec4f,
    @location(2) detail: vec4f,
    @location(3) more: vec4f,
    @location(4) uv_and_world: vec4f,
    @location(5) area: vec4f,
    // The row and column of the material's cells, and whether it adds.
    @location(6) cells: vec3f,
}

// A material's cells are a matrix from a shape's pixels to its uv, that matrix's shift and the size,
// and then the parameters.
@vertex
fn material_corner(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32) -> Shaded {
    let at = with_triangles(corner(vertex, block));
    let inputs = for_any_kind(at);
    let cells = at.flags >> MATERIAL_SHIFT;
    let low = min(at.detail.xy, at.detail.zw);
    var area = vec4(low, max(at.detail.xy, at.detail.zw) - low);
    var uv = select((inputs.place - low) / area.zw, at.unit, at.kind == PLAIN);
    var world = at.world;
    if (at.flags & IN_PIXELS) != 0u {
        let to_uv = floats(cells);
        uv = to_uv.xy * at.offset.x + to_uv.zw * at.offset.y + floats(cells + 1u).xy;
        let axes = batch.axes;
        world += (vec2(axes.w, -axes.y) * at.offset.x + vec2(-axes.z, axes.x) * at.offset.y) / (axes.x * axes.w - axes.y * axes.z);
        area = vec4(0.0);
    }
    let found = vec3(f32(cells / TABLE_WIDTH), f32(cells % TABLE_WIDTH), f32((at.flags & ADDITIVE) != 0u));
    return Shaded(at.clip, inputs.place, at.color, inputs.detail, inputs.more, vec4(uv, world), area, found);
}

@fragment
fn material_pixel(in: Shaded) -> @location(0) vec4f {
    let base = untinted(Any(in.clip, in.place, in.color, in.detail, in.more));
    let cells = whole(in.cells.x) * TABLE_WIDTH + whole(in.cells.y);
    let kind = whole(in.more.z);
    // Interpolation leaves whole numbers a hair out.
    let is_nearest = select(kind, (kind - WRAPPED) & 1u, kind >= WRAPPED) == NEAREST;
    own_texture = Texture(round(in.area * 64.0) / 64.0, 0u, is_nearest);
    // A shape or a glyph keeps its edge, whatever the material does.
    let is_picture = own_texture.area.z > 0.0;
    let color = vec4(straight(base).rgb, select(1.0, base.a, is_picture)) * in.color;
    let stated = floats(cells + 1u).zw;
    let size = select(own_texture.area.zw, stated, stated.x > 0.0);
    let given = saturate(call(Fragment(color, in.uv_and_world.xy, size, in.uv_and_world.zw, in.clip.xy), cells + 2u));
    let blended = vec4(given.rgb * select(given.a, 1.0, IS_PREMULTIPLIED), select(given.a, 0.0, in.cells.z > 0.5));
    return blended * select(base.a, 1.0, is_picture);
}
