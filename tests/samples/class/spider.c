/* A right solution of the spider assignment. Each macro can be defined otherwise, to make a bug. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MOVES
#define MOVES {-2,-1}, {-2,1}, {-1,-2}, {-1,2}, {0,-1}, {0,1}, {1,-1}, {1,0}, {1,1}
#endif
#ifndef ON_BOARD
#define ON_BOARD(r, c) (r >= 0 && r < n && c >= 0 && c < n)
#endif
#ifndef KEY
#define KEY(turn) (turn)
#endif
#ifndef ANT
#define ANT(start, step, turn) (start + step * speed * turn)
#endif
#ifndef ESTIMATE
#define ESTIMATE(dr, dc) ((abs(dr) + abs(dc)) / (3 + 2 * speed))
#endif
#ifndef READ
#define READ scanf(" size %d spider %d %d ant %d %d %2s speed %d", &n, &sr, &sc, &ar, &ac, heading, &speed) == 7
#endif
#ifndef SEARCH
#define SEARCH argv[1]
#endif
#ifndef SHOW
#define SHOW(r, c) printf(" (%d, %d)", r, c)
#endif
#ifndef GIVE_UP
#define GIVE_UP puts("No path found.")
#endif

enum { MARGIN = 100, SIDE = 256, TURNS = 100, MOST = 1 << 20 };

static const int moves[][2] = {MOVES};
static struct { int r, c, turn, f, parent; } nodes[MOST];
static int frontier[MOST], first, last, count;
static char seen[TURNS + 1][SIDE][SIDE];

static void show(int at) {
    if (at > 0) show(nodes[at].parent);
    SHOW(nodes[at].r, nodes[at].c);
}

static int take(const char *search) {
    if (!strcmp(search, "bfs")) return frontier[first++];
    int best = last - 1;
    if (!strcmp(search, "astar"))
        for (int i = 0; i < last; i++)
            if (nodes[frontier[i]].f < nodes[frontier[best]].f) best = i;
    int taken = frontier[best];
    frontier[best] = frontier[--last];
    return taken;
}

int main(int argc, char **argv) {
    int n = 16, speed = 1, sr, sc, ar, ac;
    char heading[3];
    if (!(READ)) return 2;
    const char *search = SEARCH;
    int down = !!strchr(heading, 'S') - !!strchr(heading, 'N');
    int right = !!strchr(heading, 'E') - !!strchr(heading, 'W');
    nodes[0].r = sr, nodes[0].c = sc, last = count = 1;
    seen[0][sr + MARGIN][sc + MARGIN] = 1;
    while (first < last) {
        int at = take(search), turn = nodes[at].turn, next = turn + 1;
        if (turn > 0 && nodes[at].r == ANT(ar, down, turn) && nodes[at].c == ANT(ac, right, turn)) {
            printf("Path:");
            show(at);
            printf("\nExpanded %d nodes\n", count);
            return 0;
        }
        int ant_r = ANT(ar, down, next), ant_c = ANT(ac, right, next);
        if (next > TURNS / 2 || !ON_BOARD(ant_r, ant_c)) continue;
        for (unsigned i = 0; i < sizeof moves / sizeof *moves; i++) {
            int r = nodes[at].r + moves[i][0], c = nodes[at].c + moves[i][1];
            if (!ON_BOARD(r, c) || seen[KEY(next)][r + MARGIN][c + MARGIN]) continue;
            seen[KEY(next)][r + MARGIN][c + MARGIN] = 1;
            int dr = ant_r - r, dc = ant_c - c;
            nodes[count].r = r, nodes[count].c = c, nodes[count].turn = next, nodes[count].parent = at;
            nodes[count].f = next + ESTIMATE(dr, dc);
            frontier[last++] = count++;
        }
    }
    GIVE_UP;
    return 0;
}
