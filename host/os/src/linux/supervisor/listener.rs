//! The kernel's side of supervision, as seccomp_unotify(2) describes it.

use std::{
    ffi::OsString,
    fs::File,
    io::{
        IoSlice, IoSliceMut, {self},
    },
    mem::{MaybeUninit, zeroed},
    os::{
        fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd},
        unix::{ffi::OsStringExt, fs::FileExt},
    },
    path::PathBuf,
};

use rustix::{
    io::{Errno, Result},
    net::{
        RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
        SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
    },
    process::{Pid, getpid},
};

/// Where the calls arrive that an agent's filter holds back.
pub struct Listener(OwnedFd);

/// A system call whose thread waits for a reply.
pub struct Call<'a> {
    listener: &'a Listener,
    id: u64,
    pub thread: Pid,
    pub number: libc::c_long,
    pub arguments: [u64; 6],
}

/// What becomes of a call that does not fail.
pub enum Reply {
    /// The kernel runs it. The agent can change its memory meanwhile, so this is only for calls
    /// that Landlock bounds, or that their plain arguments show to be harmless.
    Proceed,
    /// It returns 0 without running.
    Done,
    /// It returns a new descriptor for this file, which has `O_CLOEXEC` if these flags do.
    Opened(OwnedFd, rustix::fs::OFlags),
}

impl Listener {
    /// Sends a new process's listener, with its id. It allocates nothing, so it may follow a fork.
    pub fn send(listener: BorrowedFd, channel: BorrowedFd) -> Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        let descriptors = [listener];
        control.push(SendAncillaryMessage::ScmRights(&descriptors));
        let id = getpid().as_raw_pid().to_ne_bytes();
        sendmsg(channel, &[IoSlice::new(&id)], &mut control, SendFlags::NOSIGNAL).map(drop)
    }

    /// Takes what [`Listener::send`] sent; none once the channel is closed.
    pub fn receive(channel: &OwnedFd) -> Option<(Listener, Pid)> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut id = [0; 4];
        let flags = RecvFlags::CMSG_CLOEXEC;
        recvmsg(channel, &mut [IoSliceMut::new(&mut id)], &mut control, flags).ok()?;
        let RecvAncillaryMessage::ScmRights(mut descriptors) = control.drain().next()? else {
            return None;
        };
        Some((Listener(descriptors.next()?), Pid::from_raw(i32::from_ne_bytes(id))?))
    }

    /// The next call; none if its thread has been interrupted or killed.
    pub fn next_call(&self) -> Option<Call<'_>> {
        // SAFETY: all-zero is a valid `seccomp_notif`, and the one that the kernel asks for.
        let mut notice: libc::seccomp_notif = unsafe { zeroed() };
        // SAFETY: this request takes a `seccomp_notif`.
        unsafe { self.request(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut notice) }.ok()?;
        Some(Call {
            listener: self,
            id: notice.id,
            thread: Pid::from_raw(notice.pid as i32)?,
            number: notice.data.nr.into(),
            arguments: notice.data.args,
        })
    }

    /// # Safety
    ///
    /// `T` must be the type that the request takes.
    unsafe fn request<T>(&self, request: libc::Ioctl, argument: &mut T) -> Result<i32> {
        // SAFETY: the descriptor is open, and the caller vouches for the argument.
        match unsafe { libc::ioctl(self.0.as_raw_fd(), request, std::ptr::from_mut(argument)) } {
            ..0 => Err(errno(io::Error::last_os_error())),
            result => Ok(result),
        }
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl Call<'_> {
    /// An argument whose type is `int`.
    pub fn integer(&self, index: usize) -> i32 {
        self.arguments[index] as i32
    }

    /// Up to `length` bytes of the caller's memory; fewer where its mapping ends.
    pub fn read(&self, address: u64, length: usize) -> Result<Vec<u8>> {
        let memory = File::open(format!("/proc/{}/mem", self.thread)).map_err(errno)?;
        self.check_waiting()?;
        let mut bytes = vec![0; length];
        let count = memory.read_at(&mut bytes, address).map_err(|_| Errno::FAULT)?;
        bytes.truncate(count);
        Ok(bytes)
    }

    /// `N` numbers of 64 bits from the caller's memory.
    pub fn read_words<const N: usize>(&self, address: u64) -> Result<[u64; N]> {
        let bytes = self.read(address, 8 * N)?;
        let words: [[u8; 8]; N] = bytes.as_chunks().0.try_into().map_err(|_| Errno::FAULT)?;
        Ok(words.map(u64::from_ne_bytes))
    }

    /// The path at an address of the caller's.
    pub fn read_path(&self, address: u64) -> Result<PathBuf> {
        let mut bytes = self.read(address, libc::PATH_MAX as usize)?;
        bytes.truncate(memchr::memchr(0, &bytes).ok_or(Errno::NAMETOOLONG)?);
        Ok(OsString::from_vec(bytes).into())
    }

    /// Fails if the thread no longer waits, as its id may then have passed to another.
    pub fn check_waiting(&self) -> Result<()> {
        let mut id = self.id;
        // SAFETY: this request takes the call's id.
        unsafe { self.listener.request(libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &mut id) }.map(drop)
    }

    /// Lets the thread go on. One that has been killed meanwhile needs no reply.
    pub fn reply(self, reply: Result<Reply>) {
        let mut response = libc::seccomp_notif_resp { id: self.id, val: 0, error: 0, flags: 0 };
        match reply {
            Ok(Reply::Proceed) => response.flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32,
            Ok(Reply::Done) => {}
            Ok(Reply::Opened(file, flags)) => match self.hand_over(&file, flags) {
                Ok(descriptor) => response.val = descriptor.into(),
                Err(error) => response.error = -error.raw_os_error(),
            },
            Err(error) => response.error = -error.raw_os_error(),
        }
        // SAFETY: this request takes a `seccomp_notif_resp`.
        let _ = unsafe { self.listener.request(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut response) };
    }

    fn hand_over(&self, file: &OwnedFd, flags: rustix::fs::OFlags) -> Result<i32> {
        let mut addition = libc::seccomp_notif_addfd {
            id: self.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: (flags & rustix::fs::OFlags::CLOEXEC).bits(),
        };
        // SAFETY: this request takes a `seccomp_notif_addfd`.
        unsafe { self.listener.request(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut addition) }
    }
}

/// The error that an agent's call gets when our own call has failed so.
pub fn errno(error: io::Error) -> Errno {
    Errno::from_io_error(&error).unwrap_or(Errno::IO)
}
