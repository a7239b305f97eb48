// The share of a lamp that lies to one side of a place across it, from -1 to 1.
fn lamp_share(across: f32) -> f32 {
    return smoothstep(-1.0, 1.0, across);
}

// `in.uv` and the edges are from the lamp. `sizes` are the light's radius, the lamp's, and how far
// light gets into a wall. `beam` is a direction, half of the spread, and whether it is a cone.
fn material(in: Fragment, color: vec3f, sizes: vec3f, beam: vec4f, edges: vec2<u32>) -> vec4f {
    let range = max(length(in.uv), 1e-3);
    let forward = -in.uv / range;
    let fall = saturate(1.0 - range / sizes.x);
    let off_beam = acos(clamp(-dot(forward, beam.xy), -1.0, 1.0)) / beam.z;
    let strength = fall * fall * (2.0 - fall) * select(1.0, 1.0 - smoothstep(0.6, 1.0, off_beam), beam.w > 0.0);

    var seen = 1.0;
    for (var index = 0u; index < edges.y && seen > 0.0 && strength > 0.0; index++) {
        let ends = floats(edges.x + index) - in.uv.xyxy;
        // Across and along the way from here to the lamp.
        let a = vec2(forward.x * ends.y - forward.y * ends.x, dot(forward, ends.xy));
        let b = vec2(forward.x * ends.w - forward.y * ends.z, dot(forward, ends.zw));
        let along = b - a;
        if a.x * b.y - a.y * b.x < 0.0 && max(a.y, b.y) > 0.0 && min(a.y, b.y) < range {
            // Only the part between here and the lamp is in the way.
            let heights = clamp(vec2(a.y, b.y), vec2(1e-4), vec2(range));
            let slope = along.x / select(along.y, 1e-6, abs(along.y) < 1e-6);
            let across = (vec2(a.x, b.x) + (heights - vec2(a.y, b.y)) * slope) / heights * (range / sizes.y);
            let inside = length(a + along * saturate(-dot(a, along) / dot(along, along)));
            seen -= abs(lamp_share(across.x) - lamp_share(across.y)) * smoothstep(0.0, sizes.z, inside);
        }
    }
    return vec4(color * (strength * max(seen, 0.0)), 0.0);
}
