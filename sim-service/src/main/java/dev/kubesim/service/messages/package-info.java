/** Keeps the latest messages between a live simulation's components, for those who watch its diagram. */
package dev.kubesim.service.messages;
