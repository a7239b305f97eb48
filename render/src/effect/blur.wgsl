fn material(in: Fragment, stride: vec2f, deviation: f32) -> vec4f {
    var total = premultiplied(own_texture, in.uv);
    var weight = 1.0;
    // One filtered read between two texels stands for both.
    for (var near = 1.0; near < 3.0 * deviation + 1.0; near += 2.0) {
        let pair = vec2(near, near + 1.0) / deviation;
        let weights = exp(-0.5 * pair * pair) + 1e-9;
        let both = weights.x + weights.y;
        let offset = stride * (near + weights.y / both);
        total += both * (premultiplied(own_texture, in.uv + offset) + premultiplied(own_texture, in.uv - offset));
        weight += 2.0 * both;
    }
    return total / weight;
}
