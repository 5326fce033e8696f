/** POSIX awk. A program is parsed into closures at each step; only its variables are saved between records. */
package dev.kubesim.engine.shell.utility.awk;
