/** Reads nginx's configuration into a tree of blocks, and finds what nginx would say of it. It touches no file and no network. */
package dev.kubesim.engine.program.nginx.config;
