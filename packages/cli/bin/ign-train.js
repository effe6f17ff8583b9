#!/usr/bin/env node
// A package manager links commands before anything is built, so the file that it links is not a built one.
import '../dist/bin.js';
