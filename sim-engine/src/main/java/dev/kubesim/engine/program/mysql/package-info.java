/** MySQL and MariaDB: their images' entrypoints, their servers, and their clients. */
package dev.kubesim.engine.program.mysql;
