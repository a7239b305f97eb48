// A cathode-ray tube: a curved screen, colours a little apart, scan lines and dark corners.
fn material(in: Fragment, lines: f32) -> vec4f {
    let centered = in.uv * 2.0 - 1.0;
    let curved = centered * (1.0 + 0.06 * centered.yx * centered.yx);
    let uv = curved * 0.5 + 0.5;
    let apart = vec2(0.002, 0.0);
    let color = vec3(source(uv + apart).r, source(uv).g, source(uv - apart).b);
    let scan = 0.95 - 0.25 * cos(uv.y * lines * 6.2832);
    let edge = saturate((1.0 - abs(curved)) * 60.0);
    return vec4(color * scan * edge.x * edge.y * (1.15 - 0.2 * dot(curved, curved)), 1.0);
}
