// Which parts of a surface a tint map holds.

layout(constant_id = LQ_CONSTANT_ATLAS) const uint ATLAS = 0;

// The farthest solid caster within the reach of the shadow filter. A surface just behind the edge
// of one must still tint the light that the filter spreads there.
float find_solid_depth() {
    ivec4 cell = ivec4(item.emissive);
    float depth = 1.0;
    for (int i = 0; i < 9; i++) {
        ivec2 place = ivec2(gl_FragCoord.xy * LQ_TINT_TEXEL) + 2 * ivec2(i % 3 - 1, i / 3 - 1);
        depth = min(depth, fetch_shadow_depth(ATLAS, ivec3(clamp(place, cell.xy, cell.xy + cell.z - 1), cell.w)));
    }
    return depth;
}

bool casts_tint(vec4 color_texel) {
    return !is_masked_out(color_texel) && !is_solid(color_texel) && get_coverage(color_texel) > 0.0 &&
           gl_FragCoord.z >= find_solid_depth();
}
