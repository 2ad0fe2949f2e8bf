/* A game plays a cutscene over its own World, and blends from its live camera and back.
 *
 *     luseq cook examples/intro.luseq.json -o intro.luseqc
 *     cc examples/game-loop.c $(pkg-config --cflags --libs luseq) -o game-loop
 *     ./game-loop intro.luseqc
 */
#include <luseq/luseq.h>
#include <stdio.h>

#define FRAMES_PER_SECOND 60
#define GATE_UUID "6f1d2c1e-5b0a-4c57-9d43-1a7e0b8c2f10"

static void log_problem(void *stream, const LuseqProblem *problem) {
    fprintf(stream, "%s\n", problem->text);
}

static void draw(const LuseqPlayer *player, uint32_t gate, int frame) {
    const LuseqShot *shot = luseq_player_get_shot(player);
    double matrix[16];
    if (shot && luseq_player_get_world_matrix(player, gate, matrix))
        printf("frame %d: camera at z = %.2f, gate at y = %.2f, %s\n", frame,
               shot->view.translation[2], matrix[13],
               !shot->control_state || shot->movement_input ? "free to move" : "held still");
}

static void play(LuseqPlayer *player, uint32_t gate) {
    LuseqView live;
    luseq_view_init(&live);
    live.translation[1] = 1.7;
    for (int frame = 0; !luseq_player_has_ended(player); frame++) {
        /* The game's own camera goes on moving during the cutscene. */
        live.translation[2] = 20 - (double)frame / FRAMES_PER_SECOND;
        luseq_player_set_gameplay_camera(player, &live);
        luseq_player_advance(player, frame > 0, FRAMES_PER_SECOND);

        for (const LuseqEvent *event; (event = luseq_player_next_event(player));)
            printf("frame %d: event %s %s\n", frame, event->name,
                   event->payload ? event->payload : "");
        if (frame % 30 == 0)
            draw(player, gate, frame);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: game-loop ASSET\n");
        return 2;
    }
    LuseqWorld *world = luseq_world_new();
    uint32_t gate = luseq_world_add_object(world, LUSEQ_NONE, GATE_UUID);
    LuseqAsset *asset = luseq_asset_load_file(argv[1], log_problem, stderr);
    LuseqPlayer *player = luseq_player_new();
    bool is_loaded = asset && luseq_player_load(player, asset, world, log_problem, stderr);
    luseq_asset_free(asset);
    luseq_world_free(world);
    if (is_loaded)
        play(player, gate);
    luseq_player_free(player);
    return is_loaded ? 0 : 1;
}
