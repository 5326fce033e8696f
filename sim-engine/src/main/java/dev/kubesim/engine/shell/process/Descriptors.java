package dev.kubesim.engine.shell.process;

import com.google.common.primitives.Ints;
import dev.kubesim.engine.model.JsonObject;
import dev.kubesim.engine.shell.files.Devices;
import dev.kubesim.engine.shell.files.FileAccess;
import dev.kubesim.engine.shell.files.FileException;
import dev.kubesim.engine.shell.files.FilePaths;
import dev.kubesim.engine.shell.files.Inode;
import dev.kubesim.engine.shell.files.ProcTree;
import dev.kubesim.engine.shell.files.Volumes;
import dev.kubesim.engine.text.BadInputException;
import dev.kubesim.engine.text.Bytes;
import dev.kubesim.engine.text.NotSimulatedException;
import java.util.Optional;

/** A process's table of file descriptors, during one step. */
public final class Descriptors implements Devices {
    /** The program that stands between a {@link #join joined} descriptor and the network. */
    public static final String SOCKET_RELAY = "dev-tcp";

    /** Numbers from here up are private: no child inherits them. */
    static final int FIRST_PRIVATE = 256;

    private static final int FLUSH_LENGTH = 1 << 20;
    private static final int MAX_OPEN = 1024;

    /** The two ends of a new pipe, as private descriptors. */
    public record Ends(int reader, int writer) {}

    private final Context context;
    private final Processes processes;
    private final ProcessState process;
    private final Pipes pipes;
    private final StringBuilder unflushed = new StringBuilder();
    private int unflushedNumber;

    Descriptors(Context context, Processes processes, ProcessState process) {
        this.context = context;
        this.processes = processes;
        this.process = process;
        this.pipes = processes.pipes();
    }

    public Input input(int number) {
        return new Input(context, pipes, get(number));
    }

    public Output output(int number) {
        return new Output(this, number);
    }

    public boolean isOpen(int number) {
        return process.descriptors.containsKey(number);
    }

    public boolean isTty(int number) {
        Descriptor descriptor = process.descriptors.getOrDefault(number, Descriptor.NULL);
        return process.hasTty
                && (descriptor.type() == Descriptor.Type.OWNER_STDOUT
                        || descriptor.type() == Descriptor.Type.OWNER_STDERR
                        || pipes.of(descriptor).tty != null);
    }

    /** Whether all that is written to it is thrown away. */
    public boolean isDiscarding(int number) {
        return get(number).type() == Descriptor.Type.NULL;
    }

    /** Whether what is written to the file goes straight to this owner of processes. */
    public boolean leadsTo(String path, Owner owner) {
        try {
            FileAccess files = context.files();
            Descriptor end =
                    files.stat(path).type() == Inode.Type.DEVICE ? device(files.realPath(path)) : Descriptor.NULL;
            return end.holder().equals(owner.listener()) && end.name().equals(owner.tag());
        } catch (FileException unreachable) {
            return false;
        }
    }

    public boolean isFile(int number) {
        return get(number).type() == Descriptor.Type.FILE;
    }

    /** @param isUnkept whether they only take up room; if not, there are no more than a file holds */
    public void writeZeros(int number, long count, boolean isUnkept) {
        flush();
        if (!isUnkept) {
            context.charge(count / 2);
            send(get(number), Bytes.copyOf(new byte[Math.toIntExact(count)]));
        } else if (isFile(number)) {
            sendUnkept(get(number), count);
        }
    }

    /** Whether it reads what a person types. */
    public boolean isKeyboard(int number) {
        return process.hasTty && pipes.of(process.descriptors.getOrDefault(number, Descriptor.NULL)).isKeyboard;
    }

    /** Opens a file as a private descriptor. It is read as it is now. */
    public int openForReading(String path) {
        FileAccess files = context.files();
        return files.stat(path).type() == Inode.Type.DEVICE
                ? add(device(files.realPath(path)))
                : openContent(files.read(path));
    }

    public int openContent(Bytes content) {
        context.spendOnBytes(content.size());
        requireRoom();
        return add(pipes.create(process.id.userland(), content));
    }

    /** Opens a file as a private descriptor, creating it if need be. */
    public int openForWriting(String path, boolean append) {
        FileAccess files = context.files();
        if (files.find(path).filter(inode -> inode.type() == Inode.Type.DEVICE).isPresent()) {
            return add(device(files.realPath(path)));
        } else if (append) {
            files.append(path, Bytes.EMPTY);
        } else {
            files.write(path, Bytes.EMPTY);
        }
        if (files.isOfKernel(path)) {
            return add(new Descriptor(Descriptor.Type.PROC_FILE, "", files.realPath(path)));
        }
        FileAccess.Location location = files.locate(path);
        return add(new Descriptor(Descriptor.Type.FILE, location.volume(), location.path()));
    }

    public Ends openPipe() {
        int reader = openContent(Bytes.EMPTY);
        return new Ends(reader, add(get(reader).as(Descriptor.Type.PIPE_WRITER)));
    }

    /** Makes one private descriptor of a pipe's reading end and another's writing end, which are closed. */
    public int join(int reader, int writer) {
        int joined = add(new Descriptor(
                Descriptor.Type.SOCKET,
                process.id.userland(),
                get(reader).name() + "/" + get(writer).name()));
        close(reader);
        close(writer);
        return joined;
    }

    /** Copies a descriptor to a private number. */
    public int save(int number) {
        return add(get(number));
    }

    public void copy(int from, int to) {
        flush();
        pipes.release(process.descriptors.put(to, pipes.retain(get(from))));
    }

    public void move(int from, int to) {
        copy(from, to);
        close(from);
    }

    public void close(int number) {
        flush();
        pipes.release(process.descriptors.remove(number));
    }

    /** Sends on what has been printed. The end of a step does so too. */
    public void flush() {
        if (!unflushed.isEmpty()) {
            Bytes bytes = Text.encode(unflushed.toString(), context);
            unflushed.setLength(0);
            send(get(unflushedNumber), bytes);
        }
    }

    /** The step will be run again, and print the same. */
    void dropUnflushed() {
        unflushed.setLength(0);
    }

    @Override
    public Bytes read(String device) {
        return new Input(context, pipes, device(device)).readToEnd();
    }

    @Override
    public void write(String device, Bytes content) {
        flush();
        send(device(device), content);
    }

    @Override
    public Optional<ProcTree> proc() {
        return Optional.of(new ProcFiles(context));
    }

    @Override
    public Optional<ProcTree> sys() {
        return Optional.of(new SysFiles(context));
    }

    /** Whoever in its Pod has the file open goes on writing to it, as a server does whose log has been rotated. */
    @Override
    public void noteMove(FileAccess.Location from, FileAccess.Location to) {
        for (String userland :
                context.surroundings().containersOf(context.place().pod())) {
            for (ProcessState other :
                    processes.userlands().get(userland).processes.values()) {
                context.charge(50L * other.descriptors.size());
                other.descriptors.replaceAll((number, open) -> open.type() == Descriptor.Type.FILE
                                && open.holder().equals(from.volume())
                                && FilePaths.isWithin(open.name(), from.path())
                        ? new Descriptor(
                                Descriptor.Type.FILE,
                                to.volume(),
                                to.path() + open.name().substring(from.path().length()))
                        : open);
            }
        }
    }

    @Override
    public void noteProgramRead() {
        context.noteNotice("the bytes of a program's file are not simulated: it holds little but its name");
    }

    @Override
    public void noteCgroupRead(String name) {
        new SysFiles(context).noteCgroupRead(name);
    }

    void print(int number, CharSequence text) {
        if (number != unflushedNumber || unflushed.length() > FLUSH_LENGTH) {
            flush();
            unflushedNumber = number;
        }
        context.spendOnBytes(text.length());
        context.charge(30);
        unflushed.append(text);
    }

    void write(int number, Bytes bytes) {
        flush();
        context.spendOnBytes(bytes.size());
        send(get(number), bytes);
    }

    int add(Descriptor descriptor) {
        requireRoom();
        int number = Math.max(FIRST_PRIVATE, process.descriptors.isEmpty() ? 0 : process.descriptors.lastKey() + 1);
        process.descriptors.put(number, pipes.retain(descriptor));
        return number;
    }

    private void requireRoom() {
        if (process.descriptors.size() >= MAX_OPEN) {
            throw new BadInputException("too many open files (the limit is " + MAX_OPEN + ")");
        }
    }

    private void send(Descriptor target, Bytes bytes) {
        Descriptor descriptor = process.tty == null ? target : onTerminal(target, process.tty);
        if (bytes.isEmpty()) {
            return;
        }
        context.charge(300);
        switch (descriptor.type()) {
            case NULL, ZERO, RANDOM -> {}
            case FULL -> failToWrite(FileException.Reason.VOLUME_FULL);
            case PIPE_READER -> throw new FileException(FileException.OF_WRITE, FileException.Reason.BAD_DESCRIPTOR);
            case PIPE_WRITER -> sendToPipe(descriptor, bytes);
            case SOCKET -> sendToPipe(descriptor.forWriting(), bytes);
            case FILE -> sendToFile(descriptor, bytes);
            case PROC_FILE -> context.files().write(descriptor.name(), bytes);
            case OWNER_STDOUT ->
                processes.listener(descriptor.holder()).onOutput(descriptor.name(), Channel.STDOUT, bytes);
            case OWNER_STDERR ->
                processes.listener(descriptor.holder()).onOutput(descriptor.name(), Channel.STDERR, bytes);
        }
    }

    /** Where what is written to a descriptor goes: a terminal shows it, unless it has been hung up. */
    private Descriptor onTerminal(Descriptor target, TtyId tty) {
        Descriptor screen = new Descriptor(Descriptor.Type.OWNER_STDOUT, process.owner.listener(), process.owner.tag());
        Descriptor descriptor = target.equals(tty.reader()) ? screen : target;
        boolean isShown = descriptor.equals(screen) || descriptor.equals(screen.as(Descriptor.Type.OWNER_STDERR));
        return isShown && processes.ttys().get(tty).isHungUp ? Descriptor.NULL : descriptor;
    }

    /** Zeros that go past the limit on a file are filler. Anything else is refused there. */
    private void sendToFile(Descriptor descriptor, Bytes bytes) {
        try {
            int size = processes
                    .userlands()
                    .volumes()
                    .append(descriptor.holder(), descriptor.name(), bytes, process.id.userland());
            // Appending copies the file, which is fast but not free.
            context.spendOnBytes(size / 64);
            context.charge(size / 4);
        } catch (FileException e) {
            if (e.reason() == FileException.Reason.TOO_LARGE && !context.isInTerminal() && bytes.isAllZeros()) {
                sendUnkept(descriptor, bytes.size());
                return;
            } else if (e.reason() == FileException.Reason.TOO_LARGE || e.reason() == FileException.Reason.NO_SPACE) {
                context.noteNotice("this much data in files is not simulated: "
                        + e.reason().text());
            }
            failToWrite(e.reason());
        }
    }

    /** Some of BusyBox's applets never look whether their output was written. */
    private void failToWrite(FileException.Reason reason) {
        JsonObject tool = ToolTables.rowOf(context.name(), context.isApplet());
        if (reason != FileException.Reason.VOLUME_FULL || ToolTables.checksOutput(tool)) {
            throw new FileException(ToolTables.outputName(tool), reason);
        }
    }

    private void sendUnkept(Descriptor descriptor, long bytes) {
        Volumes volumes = processes.userlands().volumes();
        if (bytes > context.place().diskBytes() - volumes.usedBytes(descriptor.holder())) {
            throw new FileException(FileException.OF_WRITE, FileException.Reason.VOLUME_FULL);
        }
        volumes.appendUnkept(descriptor.holder(), descriptor.name(), bytes, process.id.userland());
    }

    private void sendToPipe(Descriptor descriptor, Bytes bytes) {
        if (pipes.of(descriptor).data.size() + bytes.size() > Volumes.MAX_FILE_BYTES
                && EndlessReader.swallows(processes, descriptor, bytes)) {
            return;
        }
        if (!pipes.write(descriptor, bytes)) {
            processes.signal(process.id, Signal.PIPE);
        } else if (pipes.of(descriptor).isFull()) {
            process.congested = descriptor;
        }
    }

    private Descriptor device(String path) {
        String made = path.startsWith("/dev/fd/") || path.startsWith(ProcTree.TOP)
                ? ""
                : context.files().stat(path).content().text();
        String name = made.isEmpty() ? FilePaths.name(path) : made;
        Integer number = Ints.tryParse(name);
        if (number != null) {
            Optional<Descriptor> open = path.startsWith(ProcTree.TOP)
                    ? new ProcFiles(context).descriptorAt(path)
                    : Optional.ofNullable(process.descriptors.get(number)).filter(found -> number < FIRST_PRIVATE);
            return open.orElseThrow(() -> new FileException(path, FileException.Reason.NOT_FOUND));
        }
        return switch (name) {
            case "full" -> Descriptor.NULL.as(Descriptor.Type.FULL);
            case "tty" ->
                Optional.ofNullable(process.tty)
                        .map(TtyId::reader)
                        .orElseThrow(() -> new FileException(path, FileException.Reason.NO_DEVICE));
            case "zero" -> Descriptor.NULL.as(Descriptor.Type.ZERO);
            case "random", "urandom" -> Descriptor.NULL.as(Descriptor.Type.RANDOM);
            case "null" -> Descriptor.NULL;
            // A cgroup keeps all but a privileged container from any other device, whatever files it makes.
            default ->
                throw made.isEmpty() || context.isolation().privileged()
                        ? new NotSimulatedException("the device " + path + " is not simulated")
                        : new FileException(path, FileException.Reason.NOT_PERMITTED);
        };
    }

    private Descriptor get(int number) {
        Descriptor descriptor = process.descriptors.get(number);
        if (descriptor == null) {
            throw new FileException(Integer.toString(number), FileException.Reason.BAD_DESCRIPTOR);
        }
        return descriptor;
    }
}
