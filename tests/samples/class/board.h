#pragma once
#include <iostream>

struct Board {
    int cells[22][22] = {};
    void read();
    void show();
    void play();
};
