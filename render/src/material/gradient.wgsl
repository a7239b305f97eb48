fn material(in: Fragment, ends: vec4f, is_radial: f32, first: vec4f, last: vec4f) -> vec4f {
    let way = ends.zw - ends.xy;
    let here = in.uv - ends.xy;
    let part = select(dot(here, way), length(here) * length(way), is_radial > 0.0) / max(dot(way, way), 1e-9);
    // Premultiplied, so that a colour that cannot be seen leaves no trace.
    return straight(mix(vec4(first.rgb, 1.0) * first.a, vec4(last.rgb, 1.0) * last.a, saturate(part))) * in.color;
}
