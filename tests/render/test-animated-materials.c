/* Materials whose members a model's own animation points at. One renderer draws all frames. */
#include "fixture.h"

#define POINTS_AT(member)                                                                          \
    "'animations':[{'channels':[{'target':{'extensions':{'KHR_animation_pointer':"                 \
    "{'pointer':'/materials/0/" member "'}}}}]}]"
#define OFFSET "pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset"
#define TEXTURED "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}"
/* From 0 to 1 over two frames, on the model that the object #9 places. */
#define RAMP(channel)                                                                              \
    "'bindings':[{'id':'n','kind':'node','object':'#9','node':['square']}],"                       \
    "'tracks':[{'id':'t','binding':'n','channel':'materials.0." channel "',"                       \
    "'keys':[{'tick':0,'value':0,'interpolation':'linear'},{'tick':2,'value':1}]}]"

static void draw_frame(Fixture *fixture, guint64 frame) {
    fixture_seek(fixture, frame);
    fixture_draw(fixture);
}

/* The upper square scrolls by half its width. The lower one is the same model, and stays. */
static void test_scrolling_texture(Fixture *fixture) {
    const LqVec3 red = {1, 0, 0}, green = {0, 1, 0};
    fixture_write_png(fixture, 0, 2, 1, (guint8[]){255, 0, 0, 255, 0, 255, 0, 255});
    fixture_write_square(fixture, "square.gltf",
                         (Square){TEXTURED EXTENSIONS(EXTENSION("unlit", "")), 1,
                                  .node = "'name':'square'", .root = POINTS_AT(OFFSET)});
    fixture_open(fixture, "",
                 "{'id':'#8','model':'square.gltf','translation':[0,-1,0]},"
                 "{'id':'#9','model':'square.gltf','translation':[0,1,0]}",
                 RAMP("base_color_texture.offset_u"));
    for (guint64 frame = 0; frame < 3; frame++) {
        draw_frame(fixture, frame);
        fixture_assert_light(fixture, 4, 4, frame == 1 ? green : red, 0);
        fixture_assert_light(fixture, 4, 12, red, 0);
    }
}

/* A square above the camera's view shades the left half of the wall, and then the right half. */
static void test_scrolling_shadow(Fixture *fixture) {
    fixture_write_png(fixture, 0, 2, 1, (guint8[]){0, 0, 0, 255, 0, 0, 0, 0});
    fixture_write_square(fixture, "square.gltf",
                         (Square){TEXTURED ",'alphaMode':'MASK'", 1, .node = "'name':'square'",
                                  .root = POINTS_AT(OFFSET)});
    fixture_write_square(fixture, "wall.gltf", (Square){LAMBERT("1,1,1")});
    fixture->settings.shadows = TRUE;
    fixture_open(
        fixture, "",
        "{'id':'#7','light':{'type':'directional','intensity':1}},{'id':'#8','model':'wall.gltf'},"
        "{'id':'#9','model':'square.gltf','translation':[0,0,6]}",
        RAMP("base_color_texture.offset_u"));
    for (guint64 frame = 0; frame < 2; frame++) {
        draw_frame(fixture, frame);
        fixture_assert_light(fixture, 4, 8, grey(frame == 0 ? 0 : 1 / G_PI), 1e-3);
        fixture_assert_light(fixture, 12, 8, grey(frame == 0 ? 1 / G_PI : 0), 1e-3);
    }
}

/* With no reflections, a square that turns to glass shows the background. */
static void test_turning_to_glass(Fixture *fixture) {
    fixture_write_square(
        fixture, "square.gltf",
        (Square){PBR("1,1,1", "0", "0") EXTENSIONS(EXTENSION("specular", "'specularFactor':0")),
                 .node = "'name':'square'",
                 .root = POINTS_AT("extensions/KHR_materials_transmission/transmissionFactor")});
    fixture_write_square(fixture, "wall.gltf",
                         (Square){PBR("0,0.5,0", "0", "1") EXTENSIONS(EXTENSION("unlit", ""))});
    fixture_open(fixture, "'background':[0,0,0]",
                 "{'id':'#8','model':'wall.gltf','translation':[0,0,-1],'scale':[9,9,9]},{'id':'#9'"
                 ",'model':'square.gltf'}",
                 RAMP("transmission"));
    draw_frame(fixture, 0);
    fixture_assert_light(fixture, 8, 8, grey(0), 0);
    draw_frame(fixture, 2);
    fixture_assert_light(fixture, 8, 8, (LqVec3){0, 0.5, 0}, 1e-3);
}

/* A lamp that was dark in the frame before must light this one just as it does alone. */
static void test_frames_have_no_history(Fixture *fixture) {
    fixture_write_square(
        fixture, "square.gltf",
        (Square){"'emissiveFactor':[1,1,1],'doubleSided':true", .node = "'name':'square'",
                 .root = POINTS_AT("extensions/KHR_materials_emissive_strength/emissiveStrength")});
    fixture_write_square(fixture, "wall.gltf", (Square){LAMBERT("1,1,1")});
    fixture_open(
        fixture, "'background':[0,0,0]",
        "{'id':'#8','model':'wall.gltf'},{'id':'#9','model':'square.gltf','translation':[3,0,2]}",
        RAMP("emissive_strength"));
    draw_frame(fixture, 0);
    draw_frame(fixture, 2);
    g_autoptr(LqImage) second = lq_image_ref(fixture->image);
    g_assert_cmpfloat(fixture_find_centroid(fixture).z, >, 0);
    fixture_make_renderer(fixture);
    draw_frame(fixture, 2);
    g_assert_true(images_equal(second, fixture->image));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    fixture_add_test("/animated-materials/scrolling-texture", test_scrolling_texture);
    fixture_add_test("/animated-materials/scrolling-shadow", test_scrolling_shadow);
    fixture_add_test("/animated-materials/turning-to-glass", test_turning_to_glass);
    fixture_add_test_for(TRAIT_TRACED, "/animated-materials/no-history",
                         test_frames_have_no_history);
    return fixture_run_tests();
}
